#include "grader/leaderboard/site/work/allowances.h"

#include <algorithm>

#include "grader/leaderboard/entry.h"
#include "grader/leaderboard/store/extensions.h"
#include "grader/leaderboard/store/submissions.h"

namespace okk {

nlohmann::json DeadlinesOf(const Visit& visit, const ContestProblem& entry) {
  const Terms& terms = entry.terms;
  nlohmann::json values = {
      {"problem", entry.problem->name()}, {"deadline", ""}, {"late_until", ""}};
  if (!terms.deadline) return values;
  UnixSeconds due = *terms.deadline;
  if (visit.team)
    due = std::max(
        due, Extensions(visit.database).Of(visit.team->id, entry.problem->name()).value_or(due));
  values["deadline"] = visit.contest.zone.Full(due);
  if (terms.late_seconds > 0)
    values["late_until"] = visit.contest.zone.Full(due + terms.late_seconds);
  return values;
}

nlohmann::json AllowancesOf(const Visit& visit, const ContestProblem* only) {
  const Team& team = visit.RequireTeam();
  const Contest& contest = visit.contest;
  const Moment now = std::chrono::system_clock::now();
  std::vector<const ContestProblem*> problems = VisibleProblems(contest, visit.viewer());
  if (only) problems = {only};
  nlohmann::json values = {{"due", nlohmann::json::array()}};
  try {
    values["is_practice"] = IsOnlyPractice(visit.database, contest, team, problems, now);
  } catch (const Refusal& refusal) {
    return {{"closed", refusal.what()}};
  }
  for (const ContestProblem* entry : problems) {
    if (entry->terms.deadline && !WhyOver(visit.database, contest, team.id, {entry}, now))
      values["due"].push_back(DeadlinesOf(visit, *entry));
  }
  const int64_t used = CountChargedAfter(visit.database, team.id, SecondOf(now) - kDay);
  values["left"] = std::max<int64_t>(contest.quotas.per_day - used, 0);
  values["per_day"] = contest.quotas.per_day;
  values["upload_kib"] = contest.quotas.upload_bytes / kKiB;
  return values;
}

}  // namespace okk
