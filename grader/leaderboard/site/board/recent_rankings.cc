#include "grader/leaderboard/site/board/recent_rankings.h"

namespace okk {

HttpResponse RecentRankings::Answer(const HttpFields& question,
                                    const std::function<HttpResponse()>& make) {
  constexpr std::chrono::seconds kLifetime{2};
  constexpr size_t kMostKept = 16;
  const auto now = std::chrono::steady_clock::now();
  std::unique_lock lock(mutex_);
  std::erase_if(kept_, [&](const auto& entry) { return now - entry.second.made > kLifetime; });
  if (const auto found = kept_.find(question); found != kept_.end()) return found->second.response;
  lock.unlock();
  HttpResponse response = make();
  lock.lock();
  if (kept_.size() < kMostKept) kept_[question] = {now, response};
  return response;
}

}  // namespace okk
