#include "grader/leaderboard/store/contenders.h"

#include <charconv>

namespace okk {
namespace {

// The text is pairs of a position and its cycles, with a blank after each number but the last.
std::vector<Cycles> ParsePasses(const std::string& text, size_t most_cases) {
  std::vector<Cycles> cycles;
  cycles.reserve(most_cases);
  const char* end = text.data() + text.size();
  for (const char* next = text.data(); next < end;) {
    size_t position = 0;
    Cycles value = 0;
    next = std::from_chars(next, end, position).ptr;
    next = std::from_chars(std::min(next + 1, end), end, value).ptr + 1;
    if (position >= most_cases) continue;
    if (position >= cycles.size()) cycles.resize(position + 1);
    cycles[position] = value;
  }
  return cycles;
}

}  // namespace

std::vector<Contender> LoadContenders(Database& database, const Edition& edition, int64_t team) {
  Statement rows = database.Query(
      "SELECT submission, problem, submitted_at, arrival, passes "
      "FROM submissions CROSS JOIN runs ON edition = ? AND submission = submissions.id "
      "WHERE team = ? AND void_reason IS NULL AND passes IS NOT NULL",
      edition.id, team);
  std::vector<Contender> contenders;
  while (rows.Step()) {
    for (const BoardProblem& problem : edition.problems) {
      if (problem.id != rows.Integer(1)) continue;
      contenders.push_back({rows.Integer(0), problem.id, rows.Integer(2),
                            static_cast<Arrival>(rows.Integer(3)),
                            ParsePasses(rows.Text(4), problem.cases.size())});
    }
  }
  return contenders;
}

std::vector<int64_t> IrregularSubmissions(Database& database) {
  return database
      .Query(
          "SELECT id FROM submissions INDEXED BY irregular_submissions "
          "WHERE arrival >= 2 OR void_reason IS NOT NULL ORDER BY id")
      .Integers();
}

std::optional<int64_t> FirstSubmissionAfter(Database& database, UnixSeconds time) {
  return database.Run("SELECT min(id) FROM submissions WHERE submitted_at > ?", time);
}

void AddChoice(Database& database, const Choice& choice) {
  database.Run("INSERT INTO choices VALUES (NULL, ?, ?, ?)", choice.submission, choice.time,
               choice.is_withdrawal);
}

std::vector<Choice> LoadChoices(Database& database) {
  Statement rows = database.Query(
      "SELECT submission, time, is_withdrawal, team FROM choices "
      "CROSS JOIN submissions ON submissions.id = submission ORDER BY team, choices.id");
  std::vector<Choice> choices;
  while (rows.Step()) {
    choices.push_back({rows.Integer(0), rows.Integer(1), rows.Integer(2) != 0, rows.Integer(3)});
  }
  return choices;
}

}  // namespace okk
