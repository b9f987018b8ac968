#include "grader/leaderboard/site/board/shared_rankings.h"

#include <fmt/ranges.h>

#include <ranges>

#include "grader/leaderboard/store/activity.h"
#include "grader/leaderboard/store/queue.h"
#include "grader/leaderboard/views/investigation.h"

namespace okk {
namespace {

constexpr int64_t kBusyQueueLength = 8;
constexpr int64_t kLargeBoardSubmissions = 2000;

}  // namespace

std::shared_ptr<const Findings> SharedRankings::Ranking(const Visit& visit,
                                                        const Question& question) {
  RequireAdmission(visit.contest, visit.viewer());
  const auto make = [&] { return Investigate(visit.database, question, visit.viewer()); };
  const Newest newest = LoadNewest(visit.database);
  const bool is_busy = QueueLength(visit.database) >= kBusyQueueLength;
  if (visit.is_organiser || question.edition || question.at ||
      (!is_busy && newest.submission < kLargeBoardSubmissions)) {
    return std::make_shared<const Findings>(make());
  }
  return rankings_.Get(
      fmt::format("{} {} {} {} {}", newest.act, is_busy ? 0 : newest.run, question.top,
                  question.problem.has_value(), question.problem.value_or("")),
      make);
}

std::shared_ptr<const LeadHistory> SharedRankings::Lead(const Visit& visit,
                                                        const Findings& ranking) {
  const auto make = [&] { return LeadOf(visit.database, ranking); };
  const Newest newest = LoadNewest(visit.database);
  const bool is_dear =
      newest.submission >= kLargeBoardSubmissions || ranking.queue_length >= kBusyQueueLength;
  if (!is_dear) return std::make_shared<const LeadHistory>(make());
  return leads_.Get(
      fmt::format("{} {} {}", newest.act, ranking.as_of.value_or(Horizon::kNever),
                  ranking.board.edition.problems | std::views::transform(&BoardProblem::id)),
      make);
}

}  // namespace okk
