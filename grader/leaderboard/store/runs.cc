#include "grader/leaderboard/store/runs.h"

#include <fmt/core.h>

#include <algorithm>

#include "grader/leaderboard/store/digest.h"

namespace okk {
namespace {

// A kernel chooses how much it prints, but not how fast the database grows.
constexpr size_t kMaxStoredTextBytes = 8192;
constexpr char kWarningEnd = '\0';

constexpr std::string_view kRunsWithJudgeError =
    "FROM runs WHERE id IN (SELECT run FROM results WHERE verdict = 'judge_error') "
    "AND +edition = ?";  // The plus makes SQLite start from the errors, not from all the runs.

constexpr std::string_view kKeepingTheBetter =
    "ON CONFLICT DO UPDATE SET cycles = excluded.cycles, submission = excluded.submission "
    "WHERE (excluded.cycles, excluded.submission) < (cycles, submission)";

std::string CapText(const std::string& text) {
  if (text.size() <= kMaxStoredTextBytes) return text;
  return fmt::format("{}\n[cut short]", std::string_view(text).substr(0, kMaxStoredTextBytes));
}

std::string JoinWarnings(const std::vector<std::string>& warnings) {
  std::string joined;
  for (const std::string& warning : warnings) {
    if (joined.size() < kMaxStoredTextBytes) joined += CapText(warning) + kWarningEnd;
  }
  return joined;
}

std::vector<std::string> SplitWarnings(std::string_view joined) {
  std::vector<std::string> warnings;
  for (size_t end; (end = joined.find(kWarningEnd)) != joined.npos; joined.remove_prefix(end + 1)) {
    warnings.emplace_back(joined.substr(0, end));
  }
  return warnings;
}

// Its team may have been merged while it was judged.
int64_t PresentTeam(Database& database, const Submission& submission) {
  return database.Run("SELECT team FROM submissions WHERE id = ?", submission.id).value();
}

// The results take the positions from `first` on.
void AddResults(Database& database, int64_t run, std::optional<int64_t> problem, int64_t team,
                int64_t first, std::span<const CaseResult> results) {
  Statement add = database.Query(
      "INSERT OR IGNORE INTO results VALUES (?3, ?4, ?5, ?6, ?7, "
      "(SELECT cycles FROM bests WHERE problem = ?1 AND team = ?2 AND position = ?4), "
      "?8, ?9, ?10, ?11)");
  for (const CaseResult& result : results) {
    add.With(problem, team, run, first++, VerdictName(result.verdict), result.cycles,
             result.microseconds, static_cast<int64_t>(result.behaviour), CapText(result.message),
             JoinWarnings(result.warnings), CapText(result.log))
        .Step();
  }
  database.Run(R"sql(
    UPDATE runs SET passes = (SELECT group_concat(position || ' ' || cycles, ' ')
                              FROM results WHERE run = ?1 AND verdict = 'pass')
    WHERE id = ?1)sql",
               run);
}

// `first` is the position of the first hidden case.
void RenewHiddenBests(Database& database, int64_t problem, int64_t team, int64_t first) {
  database.Run("DELETE FROM bests WHERE problem = ? AND team = ? AND position >= ?", problem, team,
               first);
  database.Run(R"sql(
    INSERT OR IGNORE INTO bests
    SELECT ?1, ?2, position, cycles, submission FROM runs JOIN results ON run = runs.id
    WHERE edition = (SELECT edition FROM problems WHERE id = ?1)
      AND submission IN (SELECT submission FROM bests WHERE problem = ?1 AND team = ?2)
      AND position >= ?3 AND verdict = 'pass'
    ORDER BY cycles, submission)sql",
               problem, team, first);
}

}  // namespace

void JudgedRun::KeepFirst(size_t count) {
  results.resize(std::min(count, results.size()));
  previous_bests.resize(results.size());
}

Verdict ParseVerdict(std::string_view name) {
  for (int index = 0; index <= static_cast<int>(Verdict::kJudgeError); ++index) {
    if (VerdictName(static_cast<Verdict>(index)) == name) return static_cast<Verdict>(index);
  }
  throw UsageError(fmt::format("this grader does not know the verdict \"{}\"", name));
}

std::optional<std::string> BehaviourDigest(std::span<const CaseResult> results) {
  std::string passes;
  for (const CaseResult& result : results) {
    if (result.verdict != Verdict::kPass) continue;
    passes += fmt::format("{} {} {}\n", result.problem, result.case_name, result.behaviour);
  }
  if (passes.empty()) return std::nullopt;
  return DigestBuilder().Add(passes).Short();
}

void RecordRun(Database& database, const Edition& edition, const Submission& submission,
               std::span<const CaseResult> results) {
  const BoardProblem* problem = edition.Find(results.front().problem);
  if (results.size() != (problem ? problem->public_count() : 1)) {
    throw std::logic_error("the results do not match the cases of the edition");
  }
  const std::optional<int64_t> problem_id = problem ? std::optional(problem->id) : std::nullopt;

  Transaction transaction(database, Transaction::kWrite);
  const int64_t team = PresentTeam(database, submission);
  const std::optional<int64_t> run = database.Run(
      "INSERT INTO runs (edition, submission, problem, behaviour) VALUES (?, ?, ?, ?) "
      "ON CONFLICT DO NOTHING RETURNING id",
      edition.id, submission.id, problem_id, BehaviourDigest(results));
  if (!run) return;
  AddResults(database, *run, problem_id, team, 0, results);
  Statement offer_best =
      database.Query(fmt::format("INSERT INTO bests VALUES (?, ?, ?, ?, ?) {}", kKeepingTheBetter));
  for (int position = 0; position < std::ssize(results); ++position) {
    const CaseResult& result = results[position];
    if (result.verdict == Verdict::kPass) {
      offer_best.With(problem_id, team, position, result.cycles, submission.id).Step();
    }
  }
  transaction.Commit();
}

bool HasHiddenResults(Database& database, const BoardProblem& problem, int64_t submission) {
  return database
      .Run(
          "SELECT 1 FROM runs JOIN results ON run = runs.id "
          "WHERE edition = (SELECT edition FROM problems WHERE id = ?) AND submission = ? "
          "AND position = ?",
          problem.id, submission, static_cast<int64_t>(problem.public_count()))
      .has_value();
}

void RecordHiddenResults(Database& database, const BoardProblem& problem,
                         const Submission& submission, std::span<const CaseResult> results) {
  const auto first = static_cast<int64_t>(problem.public_count());
  if (first + results.size() != problem.cases.size()) {
    throw std::logic_error("the results do not match the hidden cases of the edition");
  }
  Transaction transaction(database, Transaction::kWrite);
  const std::optional<int64_t> run = database.Run(
      "SELECT id FROM runs WHERE problem = ? AND submission = ?", problem.id, submission.id);
  if (!run) return;  // Another rejudge has dropped it from the draft, and will make it again.
  const int64_t team = PresentTeam(database, submission);
  AddResults(database, *run, problem.id, team, first, results);
  RenewHiddenBests(database, problem.id, team, first);
  transaction.Commit();
}

std::optional<JudgedRun> FindRun(Database& database, const Edition& edition,
                                 const Submission& submission) {
  Statement rows = database.Query(
      "SELECT problems.name, cases.name, verdict, message, cycles, microseconds, "
      "  lower_bound_cycles, warnings, log, results.behaviour, previous_best, shape, device "
      "FROM runs JOIN results ON run = runs.id "
      "LEFT JOIN problems ON problems.id = runs.problem "
      "LEFT JOIN cases ON cases.problem = runs.problem AND cases.position = results.position "
      "WHERE runs.edition = ? AND submission = ? ORDER BY results.position",
      edition.id, submission.id);
  JudgedRun run;
  while (rows.Step()) {
    run.results.push_back(
        {.solution = submission.name,
         .problem = rows.Text(0),
         .case_name = rows.Text(1),
         .verdict = ParseVerdict(rows.Text(2)),
         .message = rows.Text(3),
         .cycles = rows.OptionalInteger(4),
         .microseconds = rows.IsNull(5) ? std::nullopt : std::optional(rows.Real(5)),
         .lower_bound_cycles = rows.Integer(6),
         .warnings = SplitWarnings(rows.Text(7)),
         .log = rows.Text(8),
         .behaviour = static_cast<uint64_t>(rows.Integer(9)),
         .shape = rows.Text(11),
         .device = rows.Text(12)});
    run.previous_bests.push_back(rows.OptionalInteger(10));
  }
  if (run.results.empty()) return std::nullopt;
  return run;
}

std::vector<Best> LoadBests(Database& database, const BoardProblem& problem) {
  Statement rows = database.Query(
      "SELECT team, position, cycles, submission FROM bests WHERE problem = ?", problem.id);
  std::vector<Best> bests;
  while (rows.Step()) {
    bests.push_back(
        {rows.Integer(0), static_cast<int>(rows.Integer(1)), rows.Integer(2), rows.Integer(3)});
  }
  return bests;
}

void MergeBests(Database& database, int64_t absorbed, int64_t kept) {
  database.Run(fmt::format("INSERT INTO bests SELECT problem, ?, position, cycles, submission "
                           "FROM bests WHERE team = ? {}",
                           kKeepingTheBetter),
               kept, absorbed);
  database.Run("DELETE FROM bests WHERE team = ?", absorbed);
  Statement hidden =
      database.Query("SELECT problem, min(position) FROM cases WHERE hidden GROUP BY problem");
  while (hidden.Step()) RenewHiddenBests(database, hidden.Integer(0), kept, hidden.Integer(1));
}

bool HasRuns(Database& database, const Edition& edition) {
  return database.Run("SELECT 1 FROM runs WHERE edition = ? LIMIT 1", edition.id).has_value();
}

bool HasRuns(Database& database, const BoardProblem& problem) {
  return database.Run("SELECT 1 FROM runs WHERE problem = ? LIMIT 1", problem.id).has_value();
}

std::vector<int64_t> SubmissionsWithJudgeError(Database& database, const Edition& edition) {
  return database
      .Query(fmt::format("SELECT submission {} ORDER BY 1", kRunsWithJudgeError), edition.id)
      .Integers();
}

void ForgetJudgeErrors(Database& database, const Edition& draft) {
  database.Run(fmt::format("DELETE {}", kRunsWithJudgeError), draft.id);
}

std::vector<int64_t> SubmissionsWithoutRun(Database& database, const Edition& edition) {
  return database
      .Query(
          "SELECT id FROM submissions WHERE NOT cancelled AND void_reason IS NULL "
          "EXCEPT SELECT submission FROM runs WHERE edition = ? "
          "EXCEPT SELECT submission FROM queue ORDER BY 1",
          edition.id)
      .Integers();
}

}  // namespace okk
