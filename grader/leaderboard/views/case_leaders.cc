#include "grader/leaderboard/views/case_leaders.h"

#include <algorithm>

#include "grader/leaderboard/views/wording.h"
#include "grader/report/language.h"

namespace okk {
namespace {

enum DotSeries : size_t { kLeaderDot, kShippedDot, kSiliconDot, kOwnDot, kTeamDot };

}  // namespace

std::span<const Standing> TopTeams(const Findings& findings) {
  const std::span teams = findings.board.teams;
  return teams.first(std::min<size_t>(teams.size(), findings.question.top));
}

std::vector<const ReferenceRow*> ShownReferences(const Findings& findings, size_t problem) {
  std::vector<const ReferenceRow*> shown;
  for (const ReferenceRow& row : findings.board.references) {
    if (row.problem != problem) continue;
    if (findings.question.problem ||
        std::ranges::count(shown, row.is_silicon, &ReferenceRow::is_silicon) == 0) {
      shown.push_back(&row);
    }
  }
  return shown;
}

const Standing* CaseLeader(const Board& board, size_t problem, size_t position) {
  const auto leader = std::ranges::find_if(
      board.teams, [&](const Standing& team) { return team.scores[problem][position].place == 1; });
  return leader == board.teams.end() ? nullptr : &*leader;
}

RowChart DistanceChart(const Findings& findings, size_t problem, int64_t own_team) {
  RowChart chart{.kind = RowChart::Kind::kDots,
                 .caption = Tr("Cycles over the lower bound, by case"),
                 .series = {Tr("leader"), Tr("shipped solution"), Tr("silicon record"),
                            Tr("your team"), Tr("other team")}};
  const std::vector<BoardCase>& cases = findings.board.edition.problems[problem].cases;
  for (size_t position = 0; position < cases.size(); ++position) {
    RowChart::Row row{cases[position].name};
    const auto add = [&](const Standing& standing, DotSeries series) {
      const std::optional<Cycles> cycles = standing.scores[problem][position].cycles;
      if (!cycles || cases[position].hidden) return;
      row.marks.push_back({series, OverBound(*cycles, cases[position]),
                           Say("{}: {} cycles", standing.name, Grouped(*cycles))});
    };
    const Standing* leader = CaseLeader(findings.board, problem, position);
    if (leader) add(*leader, kLeaderDot);
    if (const Standing* own = findings.board.Find(own_team)) add(*own, kOwnDot);
    for (const Standing& team : TopTeams(findings)) {
      if (&team != leader && team.team != own_team) add(team, kTeamDot);
    }
    for (const ReferenceRow* reference : ShownReferences(findings, problem)) {
      add(reference->standing, reference->is_silicon ? kSiliconDot : kShippedDot);
    }
    if (!row.marks.empty()) chart.rows.push_back(std::move(row));
  }
  return chart;
}

}  // namespace okk
