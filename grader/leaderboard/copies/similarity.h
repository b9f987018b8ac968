// How alike the solutions of one problem are, in two ways that fail differently: retiling changes
// the calls but not the source, and rewriting the source keeps the calls.
//
// What everybody was given tells nothing. So the starter never counts, and between two teams
// neither do the shipped solutions, nor what most teams of a class have.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "grader/leaderboard/copies/phrases.h"
#include "grader/leaderboard/copies/trace.h"

namespace okk {

// A pair is listed from here on. docs/organiser/contest-reference.md has both kinds of error.
inline constexpr double kSuspectSimilarity = 0.5;

struct Specimen {
  int64_t team = 0;  // 0 for a shipped solution.
  Source source;
  Trace trace;  // May be empty.
};

struct Likeness {
  double source = 0;  // The share of the shorter source's phrases that the other has too.
  // The commands that both give, as a share of those that either does, in the mean over the cases
  // that both run. Nothing without such a case.
  std::optional<double> calls;

  double similarity() const { return std::max(source, calls.value_or(0)); }
};

class Collection {
 public:
  // The specimens must outlive it.
  Collection(const Specimen& starter, const std::vector<Specimen>& specimens);

  // Of a team's specimen, to each. It takes time for what they share, not for what they hold.
  std::vector<Likeness> LikenessesOf(size_t specimen) const;

  std::vector<Passage> Passages(size_t left, size_t right) const;

 private:
  // One kind of feature: the phrases, or the commands on one case.
  class Features {
   public:
    struct Overlap {
      int shared = 0;
      int own = 0;
      int other = 0;
    };

    Features(const std::vector<Specimen>& specimens, std::vector<std::vector<uint64_t>> hashes,
             const std::vector<uint64_t>& starter);
    std::vector<Overlap> OverlapsOf(size_t specimen) const;
    bool IsTelling(uint64_t hash, bool between_teams) const;

   private:
    const std::vector<Specimen>& specimens_;
    std::vector<std::vector<uint64_t>> hashes_;  // By specimen, without the starter's.
    std::vector<int> telling_counts_;            // Of those, without the widespread ones.
    std::unordered_map<uint64_t, std::vector<size_t>> holders_;
    std::unordered_set<uint64_t> widespread_;
  };

  const std::vector<Specimen>& specimens_;
  std::vector<Features> features_;  // The phrases, and then each case.
};

}  // namespace okk
