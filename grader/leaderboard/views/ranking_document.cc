#include "grader/leaderboard/views/ranking_document.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "grader/leaderboard/views/case_leaders.h"
#include "grader/leaderboard/views/terms_sections.h"
#include "grader/leaderboard/views/time_charts.h"
#include "grader/leaderboard/views/wording.h"

namespace okk {
namespace {

RowChart PointsChart(const Findings& findings) {
  const std::vector<BoardProblem>& problems = findings.board.edition.problems;
  RowChart chart{.caption = "Points"};
  for (const BoardProblem& problem : problems) chart.series.push_back(problem.name);
  for (const Standing& team : TopTeams(findings)) {
    RowChart::Row row{.label = team.name, .total = PointsText(team.points)};
    for (size_t problem = 0; problem < problems.size(); ++problem) {
      const double points = team.PointsOn(problem);
      if (points == 0) continue;
      row.marks.push_back(
          {problem, points, fmt::format("{}: {}", chart.series[problem], PointsText(points))});
    }
    chart.rows.push_back(std::move(row));
  }
  return chart;
}

DocumentSection RankingSection(const Findings& findings) {
  const Board& board = findings.board;
  DocumentSection section{
      .heading = "Ranking",
      .course = LeadChart(findings, findings.lead),
      .chart = PointsChart(findings),
      .columns = {NumberColumn("rank"), NameColumn("team", 40), NumberColumn("points"),
                  NumberColumn("/ bound"), NumberColumn("passed")}};
  section.notes.emplace_back(
      board.teams.empty()
          ? "No team has submitted yet. The rows without a rank are there to compare with."
          : "\"/ bound\" is the geometric mean of cycles over the lower bound.");
  size_t cases = 0;
  for (const BoardProblem& problem : board.edition.problems) cases += problem.cases.size();
  for (const Standing& team : board.teams) {
    section.rows.push_back({{std::to_string(team.rank)},
                            {team.name},
                            {PointsText(team.points), Style::kBold},
                            {DistanceText(team.distance)},
                            {fmt::format("{}/{}", team.passed, cases)}});
  }
  for (const ReferenceRow& row : board.references) {
    const BoardProblem& problem = board.edition.problems[row.problem];
    section.rows.push_back(
        {{"-", Style::kDim},
         {fmt::format("{}: {}", problem.name, row.standing.name), Style::kDim},
         {},
         {DistanceText(row.standing.distance), Style::kDim},
         {fmt::format("{}/{}", row.standing.passed, problem.cases.size()), Style::kDim}});
  }
  return section;
}

Cell ScoreCell(const Score& score) {
  if (score.place == 0) return {"-", Style::kDim};
  const std::string text =
      score.cycles ? Grouped(*score.cycles) : fmt::format("place {}", score.place);
  if (score.place == 1) return {fmt::format("*{}", text), Style::kGood};
  return {text};
}

DocumentSection ProblemSection(const Findings& findings, size_t index) {
  const Board& board = findings.board;
  const BoardProblem& problem = board.edition.problems[index];
  const std::span<const Standing> teams = TopTeams(findings);
  const std::vector<const ReferenceRow*> references = ShownReferences(findings, index);
  const bool leader_may_be_left_out = teams.size() < board.teams.size();
  DocumentSection section{.heading = fmt::format("{} on the {}, in cycles{}", problem.name,
                                                 problem.device, teams.empty() ? "" : " (* leads)"),
                          .chart = DistanceChart(findings, index),
                          .columns = {{"case"}}};
  if (leader_may_be_left_out) {
    section.notes.push_back(
        fmt::format("The first {} of {} teams.", teams.size(), board.teams.size()));
    section.columns.push_back(NameColumn("leader"));
    section.columns.push_back(NumberColumn("with"));
  }
  for (const Standing& team : teams) section.columns.push_back(NumberColumn(team.name));
  for (const ReferenceRow* reference : references) {
    section.columns.push_back(NumberColumn(fmt::format("({})", reference->standing.name)));
  }
  section.columns.push_back(NumberColumn("(bound)"));
  section.columns.push_back(ShapeColumn());

  for (size_t position = 0; position < problem.cases.size(); ++position) {
    const BoardCase& each = problem.cases[position];
    std::vector<Cell> row = {{each.name}};
    if (leader_may_be_left_out) {
      const Standing* leader = CaseLeader(board, index, position);
      row.push_back({leader ? leader->name : ""});
      row.push_back(ScoreCell(leader ? leader->scores[index][position] : Score()));
    }
    for (const Standing& team : teams) row.push_back(ScoreCell(team.scores[index][position]));
    for (const ReferenceRow* reference : references) {
      row.push_back({CyclesText(reference->standing.scores[index][position].cycles), Style::kDim});
    }
    row.push_back({each.shape.empty() ? "" : Grouped(each.lower_bound_cycles), Style::kDim});
    row.push_back({ShapeText(each), Style::kDim});
    section.rows.push_back(std::move(row));
  }
  return section;
}

}  // namespace

Document RankingDocument(const Findings& findings) {
  Document document{findings.title,
                    {StatusSection(findings), AnnouncementsSection(findings)},
                    EditionFooter(findings.board.edition)};
  if (!findings.board.edition.problems.empty())
    document.sections.push_back(RankingSection(findings));
  document.sections.push_back(ScoringSection(findings));
  if (std::ranges::any_of(findings.board.references, &ReferenceRow::is_silicon)) {
    document.footer += " The silicon records alone were measured, on the chip.";
  }
  for (size_t problem = 0; problem < findings.board.edition.problems.size(); ++problem) {
    document.sections.push_back(ProblemSection(findings, problem));
  }
  return document;
}

Document RejudgeDocument(const RejudgeOutcome& outcome) {
  const Edition& before = outcome.before.edition;
  const Edition& after = outcome.after.edition;
  DocumentSection changes{
      .notes = {fmt::format("Edition {} ({}) against edition {} ({}). Judged now: {}.", after.id,
                            after.fingerprint, before.id, before.fingerprint,
                            Counted(outcome.judged, "submission"))},
      .columns = {NameColumn("team"), NumberColumn("rank"), NumberColumn("points"),
                  NumberColumn("/ bound"), NumberColumn("passed")}};
  const auto change = [](const auto& old, const auto& now) {
    return old == now ? Cell{fmt::format("{}", now)}
                      : Cell{fmt::format("{} -> {}", old, now), Style::kBold};
  };
  for (const Standing& team : outcome.after.teams) {
    const Standing& old = *outcome.before.Find(team.team);
    std::vector<Cell> row = {{team.name},
                             change(old.rank, team.rank),
                             change(PointsText(old.points), PointsText(team.points)),
                             change(DistanceText(old.distance), DistanceText(team.distance)),
                             change(old.passed, team.passed)};
    if (std::ranges::count(row, Style::kBold, &Cell::style) > 0) changes.rows.push_back(row);
  }
  if (changes.rows.empty()) changes.notes.emplace_back("No team's standing changes.");
  if (outcome.judge_errors > 0) {
    changes.notes.push_back(fmt::format("The judge failed on {}; the next rejudge tries again.",
                                        Counted(outcome.judge_errors, "submission")));
  }
  return {"Rejudge",
          {changes},
          after.adopted ? fmt::format("The board now shows edition {}. 'leaderboard --edition {}' "
                                      "shows the old results.",
                                      after.id, before.id)
                        : "This is a preview, and the board is unchanged. Add --apply to adopt "
                          "these results; nothing is judged twice."};
}

}  // namespace okk
