// The search of a board for similar work: the submissions that count, against each other and
// against the shipped solutions.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "grader/leaderboard/copies/similarity.h"
#include "grader/leaderboard/judging.h"
#include "grader/leaderboard/standings.h"

namespace okk {

// A submission and the one that it is like, or the name of a shipped solution.
struct PairName {
  int64_t submission = 0;
  int64_t other = 0;
  std::string shipped;
};

struct SimilarPair {
  struct Side {
    int64_t submission = 0;  // 0, and no team, for a shipped solution.
    std::string team;
    std::string solution;
  };

  std::string problem;
  Side later;
  Side earlier;
  Likeness likeness;
};

struct Evidence {
  struct CaseCommands {
    std::string name;
    std::vector<std::string> shared;
    size_t only_later = 0;
    size_t only_earlier = 0;
  };

  SimilarPair pair;
  std::vector<CaseCommands> cases;
  std::vector<Passage> passages;  // The later one is on the left.
};

// Runs what the next two compare, unless the board has its calls, and stores them. `named` may add
// submissions that do not count. The edition must be one of `contest` as this grader judges it.
void TraceForCopies(Database& database, const Contest& contest, const Edition& edition,
                    const PairName& named, const Effort& effort);

// The most similar first, with one pair for two teams on a problem. Where calls were not stored, it
// goes by the sources.
std::vector<SimilarPair> FindSimilarPairs(Database& database, const Contest& contest,
                                          const Board& board);

// Throws UsageError unless both solve one problem of the board.
Evidence GatherEvidence(Database& database, const Contest& contest, const Board& board,
                        const PairName& named);

}  // namespace okk
