// What a reader may ask of a board, and the facts that answer it. Who may see what is decided
// here, once: the renderers get only facts that they may show.

#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/leaderboard/standings.h"
#include "grader/leaderboard/store/copies.h"
#include "grader/leaderboard/store/runs.h"

namespace okk {

// In one question or upload. It bounds the size of an answer.
inline constexpr size_t kMostSubmissionsAtOnce = 32;

enum class View { kRanking, kHistory, kSubmissions, kComparison, kCopies };

struct Question {
  View view = View::kRanking;
  std::string team;                  // For kHistory.
  std::vector<int64_t> submissions;  // For kSubmissions and kComparison.
  std::optional<std::string> problem;
  std::optional<int64_t> edition;
  int64_t top = 10;  // The teams that get a column of cycles.
};

// The options of `grader leaderboard`, which are also the parameters of the server's page.
using QuestionFields = std::map<std::string, std::string>;

// Ignores fields that it does not know. Throws UsageError.
Question ParseQuestion(const QuestionFields& fields);

struct Viewer {
  bool is_organiser = false;  // Whoever can open the database file.
  std::optional<int64_t> team;
  bool sees_hidden_cases = false;
};

// The viewer may not see this, or it does not exist; the message does not say which.
class NotYoursError : public UsageError {
 public:
  using UsageError::UsageError;
};

struct Record {
  Submission submission;  // Without its seed while it waits.
  std::string team;
  std::optional<JudgedRun> run;
  std::optional<int64_t> queue_position;
};

struct Findings {
  Question question;
  std::string title;
  std::optional<UnixSeconds> deadline;
  int64_t queue_length = 0;
  Board board;
  std::optional<Team> team;  // For kHistory.
  std::vector<Record> records;
  std::vector<CopiedSubmission> copies;

  bool IsWaiting() const;
  Verdict WorstVerdict() const;  // The judge's own failure is the worst.
};

// The edition that the question is about, with only the problems that its answer shows.
Edition SelectEdition(Database& database, const Question& question);

Findings Investigate(Database& database, const Question& question, const Viewer& viewer);

// What follows from a record and its board.
struct RunSummary {
  const BoardProblem* problem = nullptr;  // Null if no case ran.
  std::vector<Score> team_scores;         // The team's present bests on that problem.
  int passed = 0;
  std::optional<double> distance;
  std::vector<std::string> counting_cases;  // Those on which this run is the team's best.
};

RunSummary Summarise(const Board& board, const Record& record);

}  // namespace okk
