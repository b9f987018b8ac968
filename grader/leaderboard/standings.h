// The ranking. On each case a team's fastest pass counts, whichever submission made it, so no later
// submission can do a team harm. Places on the cases give points, and the total gives the rank.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "grader/leaderboard/store/database.h"
#include "grader/leaderboard/store/editions.h"
#include "grader/leaderboard/store/teams.h"

namespace okk {

struct Score {
  std::optional<Cycles> cycles;  // Nothing without a pass, and where they are concealed.
  int place = 0;                 // Equal cycles share one. 0 without a pass, and for references.
  int64_t submission = 0;
};

// A team, or a reference: a shipped solution or the silicon records of one problem.
struct Standing {
  int64_t team = 0;  // 0 for a reference, like the next two.
  int rank = 0;
  int points = 0;
  std::string name;
  int passed = 0;
  // The geometric mean of cycles over the lower bound, on the public cases that were passed.
  std::optional<double> distance;
  std::vector<std::vector<Score>> scores;  // By problem, then by case.
};

struct ReferenceRow {
  size_t problem = 0;  // The only one on which it has scores.
  bool is_silicon = false;
  Standing standing;
};

struct Board {
  Edition edition;
  std::vector<Standing> teams;           // In order of rank.
  std::vector<ReferenceRow> references;  // By problem, the closest to the bound first.

  // Null if the team has not submitted.
  const Standing* Find(int64_t team) const;
};

// 6, 5, 4, 3 and 2 for the first five places, 1 for any other, and nothing without a pass.
int PointsFor(int place);

// Accumulates Standing::distance.
class DistanceMean {
 public:
  void Add(const BoardCase& on, Cycles cycles);
  std::optional<double> value() const;

 private:
  double log_sum_ = 0;
  int count_ = 0;
};

// Ranks on the problems and cases that `edition` lists. The time does not depend on the length of
// the history.
Board LoadBoard(Database& database, const Edition& edition);

}  // namespace okk
