#include <cmath>
#include <ranges>

#include "grader/leaderboard/site/board/pages.h"
#include "grader/leaderboard/site/board/parts.h"
#include "grader/leaderboard/site/board/source_diff.h"
#include "grader/leaderboard/views/record_wording.h"
#include "grader/leaderboard/views/wording.h"
#include "grader/report/language.h"

namespace okk {
namespace {

using nlohmann::json;

json CyclesOrVerdict(const CaseResult& result) {
  const std::optional<Cycles> cycles = PassingCycles(result);
  return CellData(cycles ? Cell{Grouped(*cycles)} : VerdictLabel(result.verdict));
}

void AddCycleChanges(const Findings& findings, json& values) {
  const Record& before = findings.records[0];
  const Record& after = findings.records[1];
  const BoardProblem* problem = Summarise(findings.board, before).problem;
  if (!problem || problem != Summarise(findings.board, after).problem) return;
  std::vector<double> log_ratios;
  json cases = json::array();
  // Only a submission that counts has results for the hidden cases.
  for (const auto& [each, old, now] :
       std::views::zip(problem->cases, before.run->results, after.run->results)) {
    const std::optional<Cycles> from = PassingCycles(old);
    const std::optional<Cycles> to = PassingCycles(now);
    cases.push_back({{"case", each.name},
                     {"shape", ShapeText(each)},
                     {"from", CyclesOrVerdict(old)},
                     {"to", CyclesOrVerdict(now)},
                     {"change", CellData(ChangeCell(from, to))}});
    if (!from || !to) continue;
    log_ratios.push_back(std::log(static_cast<double>(*to) / static_cast<double>(*from)));
    cases.back()["log_ratio"] = log_ratios.back();
  }
  // A change of a quarter or less leaves its bar short.
  double widest = std::log(1.25);
  for (const double each : log_ratios) widest = std::max(widest, std::abs(each));
  for (json& row : cases) {
    const double width = 50 * row.value("log_ratio", 0.0) / widest;
    row["bar_start"] = fmt::format("{:.1f}%", 50 + std::min(width, 0.0));
    row["bar_width"] = fmt::format("{:.1f}%", std::abs(width));
  }
  values["cases"] = std::move(cases);
  values["has_cases"] = true;
  if (log_ratios.empty()) return;
  const double mean =
      std::ranges::fold_left(log_ratios, 0.0, std::plus()) / static_cast<double>(log_ratios.size());
  values["mean"] =
      CellData({fmt::format("{:+.1f}%", 100 * std::expm1(mean)), mean < 0   ? Style::kGood
                                                                 : mean > 0 ? Style::kWarning
                                                                            : Style::kPlain});
  values["both_pass"] = CasesPhrase(std::ssize(log_ratios));
}

json FileDiffData(const FileDiff& diff) {
  json hunks = json::array();
  for (const std::vector<DiffLine>& hunk : diff.hunks) {
    json lines = json::array();
    for (const DiffLine& line : hunk) {
      lines.push_back({{"before", line.before != 0 ? json(line.before) : json()},
                       {"after", line.after != 0 ? json(line.after) : json()},
                       {"text", line.text}});
    }
    hunks.push_back({{"lines", std::move(lines)}});
  }
  const bool is_renamed = !diff.before.empty() && !diff.after.empty() && diff.before != diff.after;
  return {{"name", diff.after.empty() ? diff.before : diff.after},
          {"old_name", is_renamed ? diff.before : ""},
          {"is_new", diff.before.empty()},
          {"is_gone", diff.after.empty()},
          {"added", diff.added},
          {"removed", diff.removed},
          {"is_too_large", diff.is_too_large},
          {"hunks", std::move(hunks)}};
}

}  // namespace

HttpResponse ComparisonPage(const Visit& visit, const Findings& findings) {
  const int64_t from = findings.records[0].submission.id;
  const int64_t to = findings.records[1].submission.id;
  json values = {{"from_id", from},
                 {"to_id", to},
                 {"is_organiser", visit.is_organiser},
                 {"edition", EditionFooter(findings.board.edition)}};
  for (const Record& record : findings.records) {
    values["sides"].push_back(RecordData(findings, record));
  }
  AddCycleChanges(findings, values);
  const Source before = LoadSource(visit.database, from);
  const Source after = LoadSource(visit.database, to);
  for (const FileDiff& diff : CompareSources(before, after)) {
    values["files"].push_back(FileDiffData(diff));
  }
  return ShowBoardPage(visit,
                       {.title = Say("From #{} to #{}", from, to),
                        .section = visit.is_organiser ? SiteSection::kJury : SiteSection::kTeam,
                        .body = FillSite(visit, "board/comparison.html", values),
                        .assets = {"editor-library.js", "board-code.js"},
                        .refresh_seconds = RefreshWhileWaiting(findings)});
}

}  // namespace okk
