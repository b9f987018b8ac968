#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "grader/leaderboard/site/board/pages.h"
#include "grader/leaderboard/site/board/parts.h"
#include "grader/leaderboard/site/board/submission_header.h"
#include "grader/leaderboard/views/record_wording.h"
#include "grader/leaderboard/views/wording.h"
#include "grader/report/language.h"

namespace okk {
namespace {

using nlohmann::json;

// Failures, then warnings, then logs. Cases that say the same share one entry.
json MessagesData(const std::vector<CaseResult>& results) {
  struct Message {
    Cell kind;
    std::string text;
    std::vector<std::string> cases;
  };
  std::vector<Message> messages;
  const auto add = [&](const CaseResult& result, const Message& message) {
    auto same = std::ranges::find_if(messages, [&](const Message& each) {
      return each.kind.text == message.kind.text && each.text == message.text;
    });
    if (same == messages.end()) same = messages.insert(same, message);
    if (!result.case_name.empty()) same->cases.push_back(result.case_name);
  };
  for (const CaseResult& result : results) {
    if (result.verdict == Verdict::kPass) continue;
    add(result, {VerdictLabel(result.verdict), result.message});
  }
  for (const CaseResult& result : results) {
    for (const std::string& warning : result.warnings) {
      add(result, {{Tr("Warning"), Style::kWarning}, warning});
    }
  }
  for (const CaseResult& result : results) {
    if (!result.log.empty()) add(result, {{Tr("The kernel's log")}, result.log});
  }
  json list = json::array();
  for (const Message& message : messages) {
    const std::string cases = fmt::format("{}", fmt::join(message.cases, ", "));
    list.push_back({{"kind", CellData(message.kind)},
                    {"message", message.text},
                    {"is_open", list.empty() && message.kind.style != Style::kPlain},
                    {"where", message.cases.empty()       ? ""
                              : message.cases.size() == 1 ? Say("case {}", cases)
                                                          : Say("cases {}", cases)}});
  }
  return list;
}

json ResultRows(const Visit& visit, const Record& record, const RunSummary& summary) {
  const int64_t id = record.submission.id;
  json rows = json::array();
  for (const auto& [each, result, previous, best] :
       std::views::zip(summary.problem->cases, record.run->results, record.run->previous_bests,
                       summary.team_scores)) {
    const std::optional<Cycles> cycles = PassingCycles(result);
    const bool counts = best.submission == id;
    rows.push_back({{"case", each.name},
                    {"shape", ShapeText(each)},
                    {"verdict", CellData(VerdictLabel(result.verdict))},
                    {"cycles", CyclesText(cycles)},
                    {"distance", cycles ? DistanceText(OverBound(*cycles, each)) : ""},
                    {"previous", CyclesText(previous)},
                    {"change", CellData(cycles && !previous ? Cell{Tr("new"), Style::kGood}
                                                            : ChangeCell(previous, cycles))},
                    {"place", counts ? json(best.place) : json()},
                    {"leads", counts && best.place == 1},
                    {"other", counts || best.submission == 0 ? json() : json(best.submission)},
                    {"profile", each.hidden || visit.is_organiser
                                    ? ""
                                    : LinkTo("editor", {{"submission", std::to_string(id)},
                                                        {"case", each.name}})}});
  }
  return rows;
}

json ResultData(const Visit& visit, const Findings& findings, const Record& record) {
  json data = RecordData(findings, record);
  data["header"] = SubmissionHeader(visit, findings, record, SubmissionTab::kResults);
  data["is_waiting"] = record.queue_position.has_value();
  data["is_void"] = record.submission.void_reason.has_value();
  if (!record.run) return data;
  data["messages"] = MessagesData(record.run->results);
  const RunSummary summary = Summarise(findings.board, record);
  data["has_no_case"] = !summary.problem;
  if (!summary.problem) return data;
  data["cases"] = ResultRows(visit, record, summary);
  data["seed"] = record.submission.seed;
  data["counted"] = summary.counting_cases.size();
  if (const Standing* team = findings.board.Find(record.submission.team)) {
    data["rank"] = team->rank;
    data["teams"] = findings.board.teams.size();
    const int64_t final = team->finals[summary.problem - findings.board.edition.problems.data()];
    if (final != 0 && !summary.is_final) data["other_final"] = final;
  }
  return data;
}

}  // namespace

HttpResponse ResultsPage(const Visit& visit, const Findings& findings) {
  json values = {{"is_organiser", visit.is_organiser},
                 {"is_frozen", findings.IsFrozen()},
                 {"edition", EditionFooter(findings.board.edition)}};
  for (const Record& record : findings.records) {
    values["results"].push_back(ResultData(visit, findings, record));
  }
  return ShowBoardPage(visit,
                       {.title = Say("Submission {}", NumberList(findings.question.submissions)),
                        .section = visit.is_organiser ? SiteSection::kJury : SiteSection::kTeam,
                        .body = FillSite(visit, "board/results.html", values),
                        .refresh_seconds = RefreshWhileWaiting(findings)});
}

}  // namespace okk
