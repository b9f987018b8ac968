// An edition is one way of judging: a timing model, rules, cases and a compiler. Every result
// belongs to one, and a board shows one. A rejudge fills a draft, and adopts it when complete; the
// older editions stay as they were. Hidden cases are in no edition until the contest has closed.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "device_model/timeline/timeline.h"
#include "grader/leaderboard/store/database.h"
#include "testcases/framework/folder/problem_folder.h"

namespace okk {

struct BoardCase {
  std::string name;
  std::string shape;
  bool hidden = false;
  Cycles lower_bound_cycles = 0;
  std::optional<Cycles> record_cycles;  // The time measured on silicon, in the device's cycles.
};

struct BoardProblem {
  int64_t id = 0;  // Differs between editions.
  std::string name;
  std::string device;
  std::string fingerprint;
  std::vector<BoardCase> cases;  // The public ones, then the hidden ones.

  size_t public_count() const;
};

struct Edition {
  int64_t id = 0;
  std::string fingerprint;  // Of those of its problems.
  std::string rules;
  std::string contest;  // The text of the contest file; empty without one.
  bool adopted = false;
  std::vector<BoardProblem> problems;
  std::vector<ProblemFolder> folders;  // Those that the contest names by path, in order of name.

  bool HasSettingsOf(const Edition& other) const {
    return contest == other.contest && folders == other.folders;
  }
  void TakeSettingsOf(const Edition& other) {
    contest = other.contest;
    folders = other.folders;
  }

  // Null if the edition has no such problem.
  const BoardProblem* Find(std::string_view problem) const;

  bool HasHiddenCases() const;
};

// Returns the edition with its ids filled in.
Edition AddEdition(Database& database, Edition edition);

// Stores the settings and `adopted`, which alone may change.
void UpdateEdition(Database& database, const Edition& edition);

std::optional<Edition> FindEdition(Database& database, int64_t id);
std::optional<Edition> CurrentEdition(Database& database);  // The last that was adopted.
std::optional<Edition> DraftEdition(Database& database);    // The last of all, unless adopted.

}  // namespace okk
