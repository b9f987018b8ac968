#include "grader/leaderboard/site/board/parts.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "grader/leaderboard/views/record_wording.h"
#include "grader/leaderboard/views/terms_sections.h"
#include "grader/leaderboard/views/wording.h"
#include "grader/report/document_page.h"
#include "grader/report/language.h"

namespace okk {
namespace {

using nlohmann::json;

constexpr size_t kOpenAnnouncements = 2;

Cell OutcomeOf(const Record& record) {
  if (!record.run)
    return {WaitingText(record), record.queue_position ? Style::kWarning : Style::kDim};
  return VerdictLabel(
      std::ranges::max(record.run->results | std::views::transform(&CaseResult::verdict)));
}

}  // namespace

HttpResponse ShowBoardPage(const Visit& visit, SitePage page) {
  page.assets.insert(page.assets.begin(), {"board.css", "board-chart.css", "board.js"});
  return ShowPage(visit, page);
}

std::string LinkChanging(const Visit& visit, const HttpFields& changes) {
  HttpFields query = changes;
  query.insert(visit.request.query.begin(), visit.request.query.end());
  query.erase("done");
  return LinkTo(visit.request.path == "/" ? "./" : visit.request.path.substr(1), query);
}

std::string SubmissionLink(int64_t submission) { return SubmissionCell(submission).link; }

json NameData(const std::string& name, int width) {
  return {{"name", name}, {"short_name", ShortenInMiddle(Escape(name), width)}};
}

json CellData(const Cell& cell) {
  constexpr std::array kTones = {"", "strong", "muted", "good", "bad", "warning"};
  return {{"text", cell.text}, {"tone", kTones.at(static_cast<size_t>(cell.style))}};
}

Cell VerdictLabel(Verdict verdict) {
  switch (verdict) {
    case Verdict::kPass:
      return {Tr("Passed"), Style::kGood};
    case Verdict::kWrongAnswer:
      return {Tr("Wrong answer"), Style::kBad};
    case Verdict::kCompileError:
      return {Tr("Compile error"), Style::kBad};
    case Verdict::kDeviceError:
      return {Tr("Device error"), Style::kBad};
    case Verdict::kRuntimeError:
      return {Tr("Runtime error"), Style::kBad};
    case Verdict::kLimitExceeded:
      return {Tr("Limit exceeded"), Style::kBad};
    case Verdict::kJudgeError:
      return {Tr("Judge error"), Style::kWarning};
  }
  throw std::logic_error("unknown verdict");
}

Paging::Paging(const Visit& visit, int64_t total) {
  const int64_t pages = std::max<int64_t>((total + kRows - 1) / kRows, 1);
  const std::string asked = visit.Field("page");
  const int64_t page = asked.empty() ? 1 : std::min(ParseNumberField("page", asked), pages);
  first = (page - 1) * kRows;
  count = std::min(kRows, total - first);
  if (pages == 1) return;
  const auto link = [&](int64_t number) {
    return number < 1 || number > pages ? ""
                                        : LinkChanging(visit, {{"page", std::to_string(number)}});
  };
  json values = {{"first", Grouped(first + 1)},
                 {"last", Grouped(first + count)},
                 {"total", Grouped(total)},
                 {"previous", link(page - 1)},
                 {"next", link(page + 1)}};
  int64_t before = 0;
  for (const int64_t number : {int64_t{1}, page - 1, page, page + 1, pages}) {
    if (number <= before || number > pages) continue;
    values["pages"].push_back({{"number", number},
                               {"link", link(number)},
                               {"is_current", number == page},
                               {"follows_gap", number > before + 1}});
    before = number;
  }
  markup = FillSite(visit, "board/pager.html", values);
}

json RecordData(const Findings& findings, const Record& record) {
  const Submission& submission = record.submission;
  const RunSummary summary = Summarise(findings.board, record);
  const Cell counts = CountingCell(record, summary);
  return {{"id", submission.id},
          {"link", SubmissionLink(submission.id)},
          {"time", findings.zone.Short(submission.submitted_at)},
          {"file", NameData(submission.name, 28)},
          {"team", NameData(record.team, 32)},
          {"team_link", LinkTo("./", {{"team", record.team}})},
          {"problem", summary.problem ? summary.problem->name : ""},
          {"outcome", CellData(OutcomeOf(record))},
          {"passed",
           summary.problem ? fmt::format("{}/{}", summary.passed, record.run->results.size()) : ""},
          {"distance", DistanceText(summary.distance)},
          {"counts", CellData(counts.text == "-" ? Cell() : counts)}};
}

int RefreshWhileWaiting(const Findings& findings) {
  const auto waiting = std::ranges::find_if(
      findings.records, [](const Record& each) { return each.queue_position.has_value(); });
  if (waiting == findings.records.end()) return 0;
  return static_cast<int>(std::min<int64_t>(2 + *waiting->queue_position / 4, 30));
}

std::string StatusMarkup(const Visit& visit, const Findings& findings,
                         const std::vector<std::string>& own_notes) {
  json values = {{"is_frozen", findings.IsFrozen()}};
  for (const auto& notes : {own_notes, StatusSection(findings).notes}) {
    for (const std::string& note : notes) values["notes"].push_back({{"text", note}});
  }
  for (const auto& [index, each] : std::views::enumerate(findings.announcements)) {
    values[std::cmp_less(index, kOpenAnnouncements) ? "recent" : "earlier"].push_back(
        {{"text", each.text},
         {"problem", each.problem},
         {"time", findings.zone.Short(each.posted_at)}});
  }
  values["has_earlier"] = values.contains("earlier");
  values["has_notes"] = values.contains("notes");
  return FillSite(visit, "board/status.html", values);
}

std::string ScoringMarkup(const Visit& visit, const Findings& findings) {
  DocumentSection scoring = ScoringSection(findings);
  scoring.heading.clear();
  return FillSite(
      visit, "board/scoring.html",
      {{"rule", SectionMarkup(scoring)}, {"edition", EditionFooter(findings.board.edition)}});
}

}  // namespace okk
