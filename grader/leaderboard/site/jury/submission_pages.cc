#include <algorithm>
#include <ranges>

#include "grader/leaderboard/site/board/parts.h"
#include "grader/leaderboard/site/jury/pages.h"
#include "grader/leaderboard/store/activity.h"
#include "grader/leaderboard/store/closing.h"
#include "grader/leaderboard/views/investigation.h"
#include "grader/report/language.h"

namespace okk {
namespace {

using nlohmann::json;

constexpr int kQueueRefreshSeconds = 5;
constexpr int kListRefreshSeconds = 30;
constexpr size_t kMostErrorsShown = 20;

Findings FindingsOn(const Visit& visit, std::vector<int64_t> submissions) {
  return Investigate(visit.database,
                     {.view = View::kSubmissions, .submissions = std::move(submissions)},
                     visit.viewer());
}

json JudgeErrorRows(const Visit& visit, const std::vector<int64_t>& failed) {
  const Findings findings = FindingsOn(
      visit, {std::from_range, failed | std::views::reverse | std::views::take(kMostErrorsShown)});
  json rows = json::array();
  for (const Record& record : findings.records) {
    json& row = rows.emplace_back(RecordData(findings, record));
    if (!record.run) continue;  // A rejudge has been adopted since the list was read.
    const std::vector<CaseResult>& results = record.run->results;
    const auto failure = std::ranges::find(results, Verdict::kJudgeError, &CaseResult::verdict);
    if (failure != results.end()) row["cause"] = failure->message;
  }
  return rows;
}

}  // namespace

HttpResponse QueuePage(const Visit& visit) {
  Database& database = visit.database;
  const Findings queue = FindingsOn(visit, QueuedSubmissions(database, Paging::kRows));
  const std::vector<int64_t> failed = SubmissionsWithJudgeError(database, queue.board.edition);
  const std::optional<UnixSeconds> freeze = visit.contest.freeze;
  json values = {{"queued", Grouped(queue.queue_length)},
                 {"has_queue", !queue.records.empty()},
                 {"is_queue_cut", queue.queue_length > Paging::kRows},
                 {"failed", Grouped(std::ssize(failed))},
                 {"has_errors", !failed.empty()},
                 {"are_errors_cut", failed.size() > kMostErrorsShown},
                 {"errors", JudgeErrorRows(visit, failed)},
                 {"submissions", Grouped(CountSubmissions(database, {}))},
                 {"teams", Grouped(std::ranges::count_if(AllTeams(database), &Team::IsListed))}};
  for (const Record& record : queue.records) {
    json& row = values["queue"].emplace_back(RecordData(queue, record));
    row["minutes"] = std::max<int64_t>(Now() - record.submission.submitted_at, 0) / 60;
  }
  if (freeze && Now() >= *freeze) {
    values["freeze"] = {{"time", queue.zone.Full(*freeze)},
                        {"holds", FrozenAt(database, freeze).has_value()}};
  }
  return ShowJuryPage(visit, "jury",
                      {.title = Tr("Judging"),
                       .body = FillSite(visit, "jury/queue.html", values),
                       .refresh_seconds = kQueueRefreshSeconds});
}

HttpResponse AllSubmissionsPage(const Visit& visit) {
  Database& database = visit.database;
  SubmissionFilter filter = {.only_void = !visit.Field("void").empty()};
  if (!visit.Field("team").empty()) filter.team = TeamOfField(visit, "team").id;
  if (const std::string problem = visit.Field("problem"); !problem.empty()) {
    filter.problem = SelectEdition(database, {.problem = problem}).problems.front().id;
  }
  const Paging paging(visit, CountSubmissions(database, filter));
  const Findings findings =
      FindingsOn(visit, ListSubmissions(database, filter, paging.first, paging.count));
  json values = {{"pager", paging.markup},
                 {"has_rows", paging.count > 0},
                 {"only_void", filter.only_void},
                 {"zone", findings.zone.name()},
                 {"problems", ProblemOptions(visit)}};
  for (const Team& team : AllTeams(database)) {
    if (team.status == TeamStatus::kMerged) continue;
    json& option = values["teams"].emplace_back(NameData(team.name));
    option["id"] = team.id;
    option["is_chosen"] = team.id == filter.team;
  }
  for (const Record& record : findings.records) {
    values["rows"].push_back(RecordData(findings, record));
  }
  return ShowJuryPage(visit, "jury-submissions",
                      {.title = Tr("Submissions"),
                       .body = FillSite(visit, "jury/submissions.html", values),
                       .refresh_seconds = kListRefreshSeconds});
}

}  // namespace okk
