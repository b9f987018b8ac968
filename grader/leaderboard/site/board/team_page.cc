#include <algorithm>
#include <ranges>

#include "grader/leaderboard/site/board/final_choice.h"
#include "grader/leaderboard/site/board/pages.h"
#include "grader/leaderboard/site/board/parts.h"
#include "grader/leaderboard/site/work/routes.h"
#include "grader/leaderboard/views/record_wording.h"
#include "grader/leaderboard/views/time_charts.h"
#include "grader/leaderboard/views/wording.h"
#include "grader/report/language.h"

namespace okk {
namespace {

using nlohmann::json;

std::string ProblemOf(const Record& record) { return record.run ? record.run->problem() : ""; }

// The team's submission before this one for the same problem or, if this has none, for any.
const Record* RecordBefore(std::span<const Record> records, const Record& record) {
  const auto found =
      std::ranges::find_last_if(records.first(&record - records.data()), [&](const Record& each) {
        return ProblemOf(record).empty() || ProblemOf(each) == ProblemOf(record);
      });
  return found.empty() ? nullptr : &found.front();
}

void AddSubmissionRows(const Visit& visit, const Findings& history, json& values) {
  const Paging paging(visit, std::ssize(history.records));
  const FinalChoice choice(visit, history);
  for (const Record& record : history.records | std::views::reverse |
                                  std::views::drop(paging.first) | std::views::take(paging.count)) {
    json row = RecordData(history, record);
    choice.AddTo(record, row);
    const Record* before = RecordBefore(history.records, record);
    row["before"] = before ? json(before->submission.id) : json();
    values["rows"].push_back(std::move(row));
  }
  values["pager"] = paging.markup;
  if (history.records.size() < 2) return;
  const Record& newest = history.records.back();
  const Record* before = RecordBefore(history.records, newest);
  values["compare"] = {{"from", (before ? *before : history.records.front()).submission.id},
                       {"to", newest.submission.id}};
}

void AddCountingWork(const Board& board, const Standing& team, json& values) {
  for (const auto& [index, problem] : std::views::enumerate(board.edition.problems)) {
    const std::vector<Score>& scores = team.scores[index];
    if (std::ranges::none_of(scores, [](const Score& score) { return score.place > 0; })) continue;
    json cases = json::array();
    for (const auto& [each, score] : std::views::zip(problem.cases, scores)) {
      cases.push_back(
          {{"case", each.name},
           {"shape", ShapeText(each)},
           {"submission", score.place > 0 ? json(score.submission) : json()},
           {"cycles", CyclesText(score.cycles)},
           {"distance", score.cycles ? DistanceText(OverBound(*score.cycles, each)) : ""},
           {"place", score.place > 0 ? json(score.place) : json()},
           {"leads", score.place == 1},
           {"points", PointsText(score.points)},
           {"late", score.seconds_late > 0 ? LatenessText(score.seconds_late) : ""}});
    }
    values["counting"].push_back(
        {{"problem", problem.name},
         {"points", PointsPhrase(team.PointsOn(index))},
         {"final", team.finals[index] != 0 ? json(team.finals[index]) : json()},
         {"cases", cases}});
  }
  values["has_counting"] = values.contains("counting");
}

}  // namespace

HttpResponse TeamPage(const Visit& visit, const Findings& history) {
  const Team& team = history.team.value();
  const Standing* standing = history.board.Find(team.id);
  const std::string problem = history.question.problem.value_or("");
  std::vector<std::string> notes = OwnTermsNotes(history);
  if (!standing) notes.insert(notes.begin(), TeamSentence(history));
  json values = {
      {"name", team.name},
      {"status", StatusMarkup(visit, history, notes)},
      {"scoring", ScoringMarkup(visit, history)},
      {"upload", visit.is_organiser ? "" : UploadForm(visit)},
      {"corrections",
       visit.is_organiser ? LinkTo("jury-team", {{"team", std::to_string(team.id)}}) : ""},
      {"chart", LineChartMarkup(ProgressChart(history, /*with_links=*/true))},
      {"count", Grouped(std::ssize(history.records))},
      {"has_rows", !history.records.empty()},
      {"chosen", problem},
      {"zone", history.zone.name()},
      {"all", LinkChanging(visit, {{"problem", ""}, {"page", ""}})}};
  for (const ContestProblem* entry : VisibleProblems(visit.contest, visit.viewer())) {
    const std::string& name = entry->problem->name();
    values["tabs"].push_back({{"label", name},
                              {"link", LinkChanging(visit, {{"problem", name}, {"page", ""}})},
                              {"is_current", name == problem}});
  }
  if (standing) {
    values["standing"] = {{"rank", standing->rank},
                          {"teams", history.board.teams.size()},
                          {"points", PointsText(standing->points)},
                          {"distance", DistanceText(standing->distance)}};
    AddCountingWork(history.board, *standing, values);
  }
  AddSubmissionRows(visit, history, values);
  // Each of these pages needs a ranking of its own, so none is fetched again without cause.
  return ShowBoardPage(visit,
                       {.title = team.name,
                        .section = visit.is_organiser ? SiteSection::kJury : SiteSection::kTeam,
                        .body = FillSite(visit, "board/team.html", values),
                        .refresh_seconds = RefreshWhileWaiting(history)});
}

}  // namespace okk
