#include "grader/leaderboard/views/team_documents.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "grader/leaderboard/views/record_wording.h"
#include "grader/leaderboard/views/terms_sections.h"
#include "grader/leaderboard/views/time_charts.h"
#include "grader/leaderboard/views/wording.h"
#include "grader/report/diagnostics.h"

namespace okk {
namespace {

Cell VerdictCell(Verdict verdict) {
  return {std::string(VerdictName(verdict)),
          verdict == Verdict::kPass ? Style::kGood : Style::kBad};
}

std::vector<Cell> HistoryRow(const Record& record, const RunSummary& summary,
                             const TimeZone& zone) {
  std::vector<Cell> row = {SubmissionCell(record.submission.id), {record.submission.name}};
  if (!record.run) {
    row.push_back({WaitingText(record), Style::kWarning});
  } else if (!summary.problem) {
    row.push_back(VerdictCell(record.run->results.front().verdict));
  } else {
    const int cases = static_cast<int>(record.run->results.size());
    row.push_back({fmt::format("{} {}/{}", summary.problem->name, summary.passed, cases),
                   summary.passed == cases ? Style::kPlain : Style::kBad});
  }
  row.push_back({DistanceText(summary.distance)});
  row.push_back(CountingCell(record, summary));
  row.push_back({zone.Short(record.submission.submitted_at), Style::kDim});
  return row;
}

DocumentSection HistorySection(const Findings& findings) {
  DocumentSection section{
      .heading = "Submissions, the newest first",
      .course = ProgressChart(findings, /*with_links=*/false),
      .columns = {NumberColumn("#"),
                  NameColumn("file", 16),
                  {"passed"},
                  NumberColumn("/ bound"),
                  NumberColumn("counts on"),
                  {findings.zone.name() == "UTC" ? "time (UTC)" : findings.zone.name()}}};
  for (auto record = findings.records.rbegin(); record != findings.records.rend(); ++record) {
    const RunSummary summary = Summarise(findings.board, *record);
    section.rows.push_back(HistoryRow(*record, summary, findings.zone));
  }
  return section;
}

DocumentSection BestsSection(const BoardProblem& problem, const std::vector<Score>& scores) {
  DocumentSection section{.heading = fmt::format("What counts for {}", problem.name),
                          .columns = {{"case"},
                                      NumberColumn("submission"),
                                      NumberColumn("cycles"),
                                      NumberColumn("/ bound"),
                                      NumberColumn("place"),
                                      NumberColumn("points")}};
  for (size_t position = 0; position < scores.size(); ++position) {
    const Score& score = scores[position];
    const BoardCase& each = problem.cases[position];
    section.rows.push_back({{each.name},
                            SubmissionCell(score.submission),
                            {CyclesText(score.cycles)},
                            {score.cycles ? DistanceText(OverBound(*score.cycles, each)) : ""},
                            {score.place > 0 ? std::to_string(score.place) : "-",
                             score.place == 1 ? Style::kGood : Style::kPlain},
                            {PointsText(score.points)}});
    if (score.seconds_late == 0) continue;
    section.rows.back().push_back({LatenessText(score.seconds_late), Style::kWarning});
    section.columns.resize(section.rows.back().size());
  }
  return section;
}

DocumentSection SubmissionSection(const Board& board, const Record& record) {
  const Submission& submission = record.submission;
  DocumentSection section{.heading =
                              fmt::format("Submission {}: {}", submission.id, submission.name)};
  if (const std::string note = StandingNote(record); !note.empty()) section.notes.push_back(note);
  if (!record.run) {
    section.notes.push_back(fmt::format("Stored, and {}.", WaitingText(record)));
    return section;
  }
  const std::vector<CaseResult>& results = record.run->results;
  section.listing = DiagnosticsListing(results);
  const RunSummary summary = Summarise(board, record);
  if (!summary.problem) {
    section.notes.emplace_back("No case ran. The team's earlier results still count.");
    return section;
  }
  section.notes.push_back(fmt::format("{}: {} of {} passed, with seed {}. It counts on {}.",
                                      summary.problem->name, summary.passed,
                                      Counted(std::ssize(results), "case"), submission.seed,
                                      Counted(std::ssize(summary.counting_cases), "case")));
  if (const Standing* team = board.Find(submission.team)) {
    const int64_t chosen = team->finals[summary.problem - board.edition.problems.data()];
    if (chosen != 0) {
      section.notes.push_back(
          fmt::format("The team has made submission {} final, so no other counts for {}.", chosen,
                      summary.problem->name));
    }
  }
  section.columns = {{"case"},
                     {"verdict"},
                     NumberColumn("cycles"),
                     NumberColumn("previous best"),
                     NumberColumn("change"),
                     {"counts"},
                     NumberColumn("place")};
  for (size_t position = 0; position < results.size(); ++position) {
    const CaseResult& result = results[position];
    const std::optional<Cycles> previous = record.run->previous_bests[position];
    const Score& best = summary.team_scores[position];
    const bool is_counted = best.submission == submission.id;
    Cell counts = SubmissionCell(best.submission);
    if (best.submission != 0) counts.text = fmt::format("#{}", best.submission);
    section.rows.push_back({{result.case_name},
                            VerdictCell(result.verdict),
                            {CyclesText(result.cycles)},
                            {CyclesText(previous)},
                            PassingCycles(result) && !previous
                                ? Cell{"new", Style::kGood}
                                : ChangeCell(previous, PassingCycles(result)),
                            is_counted ? Cell{"this", Style::kGood} : counts,
                            {is_counted ? std::to_string(best.place) : "-"}});
  }
  return section;
}

}  // namespace

Document HistoryDocument(const Findings& findings) {
  const Board& board = findings.board;
  const Team& team = findings.team.value();
  Document document{.title = team.name, .footer = EditionFooter(board.edition)};
  const Standing* standing = board.Find(team.id);
  DocumentSection status = StatusSection(findings);
  status.notes.insert(status.notes.begin(), TeamSentence(findings));
  status.notes.append_range(OwnTermsNotes(findings));
  document.sections = {status, AnnouncementsSection(findings)};
  if (!findings.records.empty()) document.sections.push_back(HistorySection(findings));
  for (size_t problem = 0; standing && problem < standing->scores.size(); ++problem) {
    const std::vector<Score>& scores = standing->scores[problem];
    if (std::ranges::any_of(scores, [](const Score& score) { return score.place > 0; })) {
      document.sections.push_back(BestsSection(board.edition.problems[problem], scores));
    }
  }
  document.sections.push_back(ScoringSection(findings));
  return document;
}

Document SubmissionsDocument(const Findings& findings) {
  const Board& board = findings.board;
  Document document{.title = findings.title, .footer = EditionFooter(board.edition)};
  DocumentSection ranks;
  std::set<int64_t> teams;
  for (const Record& record : findings.records) {
    document.sections.push_back(SubmissionSection(board, record));
    const Standing* team = board.Find(record.submission.team);
    if (record.run && team && teams.insert(team->team).second) {
      ranks.notes.push_back(RankSentence(findings, *team));
    }
  }
  document.sections.push_back(std::move(ranks));
  return document;
}

Document ComparisonDocument(const Findings& findings) {
  const BoardProblem& problem = *Summarise(findings.board, findings.records.front()).problem;
  DocumentSection section{
      .heading = fmt::format("{}, in cycles", problem.name),
      .chart = {.kind = RowChart::Kind::kDots, .caption = "Cycles over the lower bound, by case"},
      .columns = {{"case"}}};
  for (const Record& record : findings.records) {
    const std::string label = fmt::format("#{}", record.submission.id);
    section.notes.push_back(
        fmt::format("{} is {} by {}.", label, record.submission.name, record.team));
    section.columns.push_back(NumberColumn(label));
    section.chart.series.push_back(label);
  }
  section.columns.push_back(NumberColumn("change"));
  section.columns.push_back(ShapeColumn());
  // Only a submission that counts has results for the hidden cases.
  const size_t common_cases =
      std::min(findings.records[0].run->results.size(), findings.records[1].run->results.size());
  for (size_t position = 0; position < common_cases; ++position) {
    const BoardCase& each = problem.cases[position];
    std::vector<Cell> row = {{each.name}};
    std::vector<std::optional<Cycles>> cycles;
    RowChart::Row dots{each.name};
    for (const Record& record : findings.records) {
      const CaseResult& result = record.run->results[position];
      const std::optional<Cycles> passing = cycles.emplace_back(PassingCycles(result));
      row.push_back(passing ? Cell{Grouped(*passing)} : VerdictCell(result.verdict));
      if (passing) {
        dots.marks.push_back({cycles.size() - 1, OverBound(*passing, each), Grouped(*passing)});
      }
    }
    row.push_back(ChangeCell(cycles[0], cycles[1]));
    row.push_back({ShapeText(each), Style::kDim});
    section.rows.push_back(std::move(row));
    if (!dots.marks.empty()) section.chart.rows.push_back(std::move(dots));
  }
  return {findings.title, {section}, EditionFooter(findings.board.edition)};
}

}  // namespace okk
