#include "grader/leaderboard/server/queue_judge.h"

#include <fmt/core.h>

#include "grader/leaderboard/judging.h"
#include "grader/leaderboard/store/schema.h"
#include "grader/report/terminal.h"

namespace okk {
namespace {

constexpr std::chrono::seconds kJudgeRetryPause{10};

// Whether there may be more to do at once.
bool JudgeOne(const std::string& database_path, int jobs) {
  std::string news;
  std::optional<int64_t> judged;
  try {
    Database database = OpenBoard(database_path);
    judged = JudgeFirstInQueue(database, jobs);
    if (judged) news = fmt::format("Judged submission {}\n", *judged);
  } catch (const std::exception& error) {
    news = fmt::format("The queue waits: {}\n", Escape(error.what()));
  }
  std::fputs(news.c_str(), stderr);  // Unlike fmt::print, it survives a log on a full disk.
  return judged.has_value();
}

}  // namespace

void QueueJudge::Wake() {
  const std::lock_guard lock(mutex_);
  woken_ = true;
  changed_.notify_one();
}

void QueueJudge::WorkForEver(const std::string& database_path, int jobs) {
  while (true) {
    if (JudgeOne(database_path, jobs)) continue;
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, kJudgeRetryPause, [this] { return woken_; });
    woken_ = false;
  }
}

}  // namespace okk
