#include "grader/leaderboard/views/findings.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "grader/leaderboard/contest.h"
#include "grader/leaderboard/store/queue.h"

namespace okk {
namespace {

int64_t ParseNumberField(std::string_view field, std::string_view text) {
  int64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end() || number < 1) {
    throw UsageError(fmt::format("{} takes positive numbers, not '{}'", field, text));
  }
  return number;
}

// Each number once, however often it is given.
std::vector<int64_t> ParseNumberList(std::string_view field, std::string_view text) {
  std::vector<int64_t> numbers;
  for (size_t start = 0, end = 0; end != text.size(); start = end + 1) {
    end = std::min(text.find(',', start), text.size());
    const int64_t number = ParseNumberField(field, text.substr(start, end - start));
    if (std::ranges::count(numbers, number) == 0) numbers.push_back(number);
  }
  if (numbers.empty() || numbers.size() > kMostSubmissionsAtOnce) {
    throw UsageError(fmt::format("{} takes 1 to {} numbers", field, kMostSubmissionsAtOnce));
  }
  return numbers;
}

bool MaySee(const Viewer& viewer, int64_t team) {
  return viewer.is_organiser || viewer.team == team;
}

Record LoadRecord(Database& database, const Edition& edition, const Submission& submission) {
  Record record{submission, TeamName(database, submission.team),
                FindRun(database, edition, submission), QueuePosition(database, submission.id)};
  if (!record.run) record.submission.seed.clear();
  return record;
}

void AddHistory(Database& database, const Viewer& viewer, Findings& findings) {
  const std::string& name = findings.question.team;
  findings.team = viewer.is_organiser ? RequireTeam(database, name) : FindTeam(database, name);
  if (!findings.team || !MaySee(viewer, findings.team->id)) {
    throw NotYoursError(fmt::format("the history of \"{}\" needs that team's token", name));
  }
  const Edition& edition = findings.board.edition;
  for (const Submission& submission : TeamSubmissions(database, findings.team->id)) {
    Record record = LoadRecord(database, edition, submission);
    if (findings.question.problem && !(record.run && edition.Find(record.run->problem()))) continue;
    // A history shows no diagnostics, and they could be most of its memory.
    for (size_t index = 0; record.run && index < record.run->results.size(); ++index) {
      CaseResult& result = record.run->results[index];
      result.warnings.clear();
      std::string().swap(result.log);
      std::string().swap(result.message);
    }
    findings.records.push_back(std::move(record));
  }
}

void AddSubmissions(Database& database, const Viewer& viewer, Findings& findings) {
  for (const int64_t id : findings.question.submissions) {
    const std::optional<Submission> submission = FindSubmission(database, id);
    if (!submission || !MaySee(viewer, submission->team)) {
      throw NotYoursError(viewer.is_organiser
                              ? fmt::format("there is no submission {}", id)
                              : fmt::format("submission {} needs its team's token", id));
    }
    findings.records.push_back(LoadRecord(database, findings.board.edition, *submission));
  }
}

void CheckComparable(const std::vector<Record>& records) {
  for (const Record& record : records) {
    if (!record.run || record.run->problem().empty()) {
      throw UsageError(fmt::format("submission {} has no cases to compare", record.submission.id));
    }
  }
  if (records[0].run->problem() != records[1].run->problem()) {
    throw UsageError(fmt::format("cannot compare a submission for {} with one for {}",
                                 records[0].run->problem(), records[1].run->problem()));
  }
}

// A kernel can spell out its arguments in its log, in a failure or in its number of cycles, so all
// of those go. So do the fingerprints, against which a guess at the shape could be checked.
void ConcealCase(Findings& findings, size_t problem, size_t position) {
  BoardProblem& owner = findings.board.edition.problems[problem];
  owner.fingerprint = findings.board.edition.fingerprint = "concealed";
  owner.cases[position] = {.name = owner.cases[position].name, .hidden = true};
  for (Standing& team : findings.board.teams) team.scores[problem][position].cycles.reset();
  for (ReferenceRow& row : findings.board.references) {
    row.standing.scores[problem][position].cycles.reset();
  }
  for (Record& record : findings.records) {
    if (!record.run || record.run->problem() != owner.name) continue;
    CaseResult& result = record.run->results[position];
    result = {result.solution, result.problem, result.case_name, result.verdict,
              result.verdict == Verdict::kPass ? "" : "a hidden case gives no details"};
    record.run->previous_bests[position].reset();
  }
}

void ConcealHiddenCases(Findings& findings) {
  const std::vector<BoardProblem>& problems = findings.board.edition.problems;
  for (size_t problem = 0; problem < problems.size(); ++problem) {
    for (size_t position = 0; position < problems[problem].cases.size(); ++position) {
      if (problems[problem].cases[position].hidden) ConcealCase(findings, problem, position);
    }
  }
}

}  // namespace

Question ParseQuestion(const QuestionFields& fields) {
  Question question;
  const auto choose = [&](View view) {
    if (question.view != View::kRanking) {
      throw UsageError("ask for only one of team, submission, compare and copies");
    }
    question.view = view;
  };
  for (const auto& [field, value] : fields) {
    if (field == "team") {
      choose(View::kHistory);
      question.team = value;
    } else if (field == "submission" || field == "compare") {
      choose(field == "compare" ? View::kComparison : View::kSubmissions);
      question.submissions = ParseNumberList(field, value);
    } else if (field == "copies") {
      choose(View::kCopies);
    } else if (field == "problem") {
      question.problem = FindProblem(value).name();
    } else if (field == "edition") {
      question.edition = ParseNumberField(field, value);
    } else if (field == "top") {
      question.top = ParseNumberField(field, value);
    }
  }
  if (question.view == View::kComparison && question.submissions.size() != 2) {
    throw UsageError("compare takes the numbers of two submissions, such as 3,7");
  }
  if (question.problem && !question.submissions.empty()) {
    throw UsageError("a submission has its own problem, so do not name one");
  }
  return question;
}

bool Findings::IsWaiting() const {
  return std::ranges::any_of(records, [](const Record& each) { return !!each.queue_position; });
}

Verdict Findings::WorstVerdict() const {
  Verdict worst = Verdict::kPass;
  for (const Record& record : records) {
    if (!record.run) continue;
    for (const CaseResult& result : record.run->results) worst = std::max(worst, result.verdict);
  }
  return worst;
}

Edition SelectEdition(Database& database, const Question& question) {
  std::optional<Edition> edition =
      question.edition ? FindEdition(database, *question.edition) : CurrentEdition(database);
  if (!edition) throw UsageError("the board has no such edition");
  if (question.problem && !edition->Find(*question.problem)) {
    throw UsageError(fmt::format("{} is not part of this contest", *question.problem));
  }
  // A private board holds every problem, most of which its user never tries. Leaving them out also
  // saves timing their shipped solutions.
  std::vector<BoardProblem> shown;
  for (const BoardProblem& problem : edition->problems) {
    if (question.problem ? problem.name == question.problem
                         : !edition->contest.empty() || HasRuns(database, problem)) {
      shown.push_back(problem);
    }
  }
  if (shown.empty()) shown.push_back(edition->problems.front());
  edition->problems = std::move(shown);
  return *edition;
}

Findings Investigate(Database& database, const Question& question, const Viewer& viewer) {
  if (!viewer.is_organiser && (question.view == View::kCopies || question.edition)) {
    throw NotYoursError("only the organiser sees copies and other editions, with --db");
  }
  const Transaction snapshot(database, Transaction::kRead);
  const Edition edition = SelectEdition(database, question);
  const Contest contest = ParseContest(edition.contest, "the stored contest");
  Findings findings{question, contest.name, contest.deadline, QueueLength(database), {edition}};
  if (question.view == View::kHistory) AddHistory(database, viewer, findings);
  AddSubmissions(database, viewer, findings);
  // Every waiting team asks again and again, and needs no ranking until it has a result.
  if (question.view != View::kSubmissions ||
      std::ranges::any_of(findings.records, [](const Record& each) { return !!each.run; })) {
    findings.board = LoadBoard(database, edition);
  }
  findings.board.edition.contest.clear();  // It lists the hidden shapes.
  if (question.view == View::kComparison) CheckComparable(findings.records);
  if (question.view == View::kCopies) {
    findings.copies = FindCopies(database, edition);
    std::erase_if(findings.copies,
                  [&](const CopiedSubmission& copy) { return !edition.Find(copy.problem); });
  }
  if (!viewer.sees_hidden_cases) ConcealHiddenCases(findings);
  return findings;
}

RunSummary Summarise(const Board& board, const Record& record) {
  RunSummary summary{record.run ? board.edition.Find(record.run->problem()) : nullptr};
  if (!summary.problem) return summary;
  summary.team_scores =
      board.Find(record.submission.team)->scores[summary.problem - board.edition.problems.data()];
  DistanceMean distance;
  for (size_t position = 0; position < record.run->results.size(); ++position) {
    const CaseResult& result = record.run->results[position];
    if (result.verdict != Verdict::kPass) continue;
    ++summary.passed;
    if (result.cycles) distance.Add(summary.problem->cases[position], *result.cycles);
    if (summary.team_scores[position].submission == record.submission.id) {
      summary.counting_cases.push_back(result.case_name);
    }
  }
  summary.distance = distance.value();
  return summary;
}

}  // namespace okk
