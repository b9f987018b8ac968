// The ranking: each problem's scores, added up.

#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "grader/leaderboard/contest.h"
#include "grader/leaderboard/scores.h"
#include "grader/leaderboard/store/database.h"
#include "grader/leaderboard/store/editions.h"
#include "grader/leaderboard/store/teams.h"

namespace okk {

// A team, or a reference: a shipped solution or the silicon records of one problem.
struct Standing {
  int64_t team = 0;  // 0 for a reference, like the next two.
  int rank = 0;
  double points = 0;
  std::string name;
  int passed = 0;
  // The geometric mean of cycles over the lower bound, on the public cases that were passed.
  std::optional<double> distance;
  std::vector<std::vector<Score>> scores;  // By problem, then by case.
  std::vector<int64_t> finals;             // By problem, the submission that it chose, or 0.
  std::string alias;

  double PointsOn(size_t problem) const;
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

  // Null if the team has no rank.
  const Standing* Find(int64_t team) const;
};

// Accumulates Standing::distance.
class DistanceMean {
 public:
  void Add(const BoardCase& on, Cycles cycles);
  std::optional<double> value() const;

 private:
  double log_sum_ = 0;
  int count_ = 0;
};

// Which submissions and choices a ranking takes in. Corrections apply whenever they were made.
struct Horizon {
  static constexpr UnixSeconds kNever = std::numeric_limits<UnixSeconds>::max();

  UnixSeconds until = kNever;
  // During a freeze, a team's own page ranks all of its work against the frozen board.
  int64_t live_team = 0;
};

// Ranks on the problems and cases that `edition` lists. It reads the history only of the teams
// whose fastest passes may not be the ones that count.
Board LoadBoard(Database& database, const Contest& contest, const Edition& edition,
                const Horizon& horizon = {});

// The same under the edition's own contest.
Board LoadBoard(Database& database, const Edition& edition);

}  // namespace okk
