#include "grader/leaderboard/site/jury/tracing.h"

#include "grader/leaderboard/copies/search.h"
#include "grader/leaderboard/fingerprint.h"
#include "grader/leaderboard/store/schema.h"

namespace okk {

void Tracing::Start(const std::string& database_path) {
  const std::lock_guard lock(mutex_);
  if (state_.is_running) return;
  thread_ = std::jthread([this, database_path] { Run(database_path); });
  state_ = {.is_running = true};
}

Tracing::State Tracing::state() const {
  const std::lock_guard lock(mutex_);
  return state_;
}

void Tracing::Run(const std::string& database_path) {
  const auto note = [this](int done, int total) {
    const std::lock_guard lock(mutex_);
    state_.done = done;
    state_.total = total;
  };
  std::string failure;
  try {
    Database database = OpenBoard(database_path);
    const auto [contest, edition] = RequireStoredEdition(database);
    TraceForCopies(database, contest, edition, {}, {.jobs = 1, .on_progress = note});
  } catch (const std::exception& error) {
    failure = error.what();
  }
  const std::lock_guard lock(mutex_);
  state_ = {.failure = failure};
}

}  // namespace okk
