#include "grader/leaderboard/server/queue_judge.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <thread>

#include "grader/leaderboard/close.h"
#include "grader/leaderboard/judging.h"
#include "grader/leaderboard/store/queue.h"
#include "grader/leaderboard/store/schema.h"
#include "grader/report/terminal.h"

namespace okk {
namespace {

constexpr std::chrono::seconds kJudgeRetryPause{10};
// Nothing wakes the server for a deadline, or for what another process does to the board.
constexpr std::chrono::seconds kIdlePause{1};

void RepeatUntilDone(const std::string& database_path, const std::function<void(Database&)>& step) {
  while (true) {
    try {
      Database database = OpenBoard(database_path);
      return step(database);
    } catch (const std::exception& error) {
      Tell(fmt::format("The judging waits: {}", Escape(error.what())));
    }
    std::this_thread::sleep_for(kJudgeRetryPause);
  }
}

void TellOutcome(int64_t submission, const std::vector<CaseResult>& results) {
  const auto failure = std::ranges::find(results, Verdict::kJudgeError, &CaseResult::verdict);
  if (failure != results.end()) {
    Tell(
        fmt::format("The judge failed on submission {}: {}", submission, Escape(failure->message)));
  } else if (!results.empty()) {
    Tell(fmt::format("Judged submission {}", submission));
  }
}

}  // namespace

void QueueJudge::Wake() {
  const std::lock_guard lock(mutex_);
  ++wake_count_;
  woken_.notify_all();
}

uint64_t QueueJudge::WakeCount() {
  const std::lock_guard lock(mutex_);
  return wake_count_;
}

void QueueJudge::SleepUnlessWokenSince(uint64_t wake_count) {
  std::unique_lock lock(mutex_);
  woken_.wait_for(lock, kIdlePause, [&] { return wake_count_ != wake_count; });
}

void QueueJudge::WorkInSlot() {
  while (true) {
    const uint64_t wake_count = WakeCount();
    std::optional<int64_t> next;
    RepeatUntilDone(database_path_, [&](Database& database) { next = StartNextInQueue(database); });
    if (!next) {
      SleepUnlessWokenSince(wake_count);
      continue;
    }
    RepeatUntilDone(database_path_, [&](Database& database) {
      TellOutcome(*next, JudgeQueued(database, *next, jobs_));
    });
    Wake();
  }
}

void QueueJudge::WorkForEver(int slots) {
  RepeatUntilDone(database_path_, ForgetStarts);
  for (int slot = 0; slot < slots; ++slot) std::thread([this] { WorkInSlot(); }).detach();
  while (true) {
    const uint64_t wake_count = WakeCount();
    RepeatUntilDone(database_path_, [this](Database& database) {
      if (FinishIfDue(database, {jobs_})) Tell("Judged the hidden cases");
    });
    SleepUnlessWokenSince(wake_count);
  }
}

}  // namespace okk
