// What a reader may ask of a board, and the facts that answer it.

#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/leaderboard/copies/search.h"
#include "grader/leaderboard/lead_history.h"
#include "grader/leaderboard/standings.h"
#include "grader/leaderboard/store/announcements.h"
#include "grader/leaderboard/store/copies.h"
#include "grader/leaderboard/store/runs.h"

namespace okk {

// In one question or upload. It bounds the size of an answer.
inline constexpr size_t kMostSubmissionsAtOnce = 32;

enum class View { kRanking, kHistory, kSubmissions, kComparison, kCopies, kSimilar, kEvidence };

struct Question {
  View view = View::kRanking;
  std::string team;                  // For kHistory.
  std::vector<int64_t> submissions;  // For kSubmissions and kComparison.
  std::optional<std::string> problem;
  std::optional<int64_t> edition;
  std::optional<std::string> at;  // A time, whose zone is the contest's unless it names one.
  int64_t top = 10;               // The teams that get a column of cycles.
  PairName pair;                  // For kEvidence.

  bool IsAboutCopies() const { return view >= View::kCopies; }
};

// The options of `grader leaderboard`, which are also the parameters of the server's page.
using QuestionFields = std::map<std::string, std::string>;

// Throws UsageError unless it is a positive number.
int64_t ParseNumberField(std::string_view field, std::string_view text);

// Ignores fields that it does not know. Throws UsageError.
Question ParseQuestion(const QuestionFields& fields);

struct Record {
  Submission submission;  // Without its seed while it waits.
  std::string team;
  std::optional<JudgedRun> run;
  std::optional<int64_t> queue_position;
  Timeliness timeliness;
};

struct Findings {
  Question question;
  std::string title;
  TimeZone zone;
  Terms terms;
  bool allows_practice = false;
  bool shows_aliases = false;
  std::map<std::string, Terms> problem_terms;  // Of the problems that the reader may see.
  std::vector<Announcement> announcements;
  std::optional<UnixSeconds> freeze;  // Past or to come, unless it has been lifted.
  std::optional<UnixSeconds> as_of;   // By the question, or by the freeze.
  int64_t queue_length = 0;
  Board board;
  LeadHistory lead;                               // Empty, unless a page is to chart it.
  std::optional<Team> team;                       // For kHistory, like the next.
  std::map<std::string, UnixSeconds> extensions;  // By problem.
  std::vector<Record> records;
  std::vector<CopiedSubmission> copies;
  std::vector<SimilarPair> pairs;
  std::optional<Evidence> evidence;
  std::optional<UnixSeconds> closed_at;
  bool is_final = false;              // For kRanking, like the next.
  std::vector<int64_t> judge_errors;  // The submissions on which the judge failed.

  bool IsFrozen() const { return freeze && as_of == freeze; }
  Verdict WorstVerdict() const;  // The judge's own failure is the worst.
};

// What follows from a record and its board.
struct RunSummary {
  const BoardProblem* problem = nullptr;  // Null if no case ran.
  std::vector<Score> team_scores;         // The team's present scores on that problem.
  bool is_final = false;                  // By the team's choice.
  int passed = 0;
  std::optional<double> distance;
  std::vector<std::string> counting_cases;  // Those on which this run counts.
};

RunSummary Summarise(const Board& board, const Record& record);

}  // namespace okk
