// Decides which submissions count on one problem, and what they earn.
//
// The punctual work of all teams makes the field, in which places are found. A late submission gets
// the place that it would have had there and displaces nobody, so it changes no other team's
// points.

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "grader/leaderboard/store/contenders.h"
#include "grader/leaderboard/store/editions.h"
#include "grader/leaderboard/terms/terms.h"

namespace okk {

struct Score {
  std::optional<Cycles> cycles;  // Nothing without a pass, and where they are concealed.
  int place = 0;                 // Equal cycles share one. 0 without a pass, and for references.
  int64_t submission = 0;
  double points = 0;  // With the problem's weight and any penalty.
  UnixSeconds seconds_late = 0;
  int64_t punctual_submission = 0;  // The one in the field, if the team also has late work.
};

struct Candidate {
  const Contender* run = nullptr;
  Timeliness timeliness;

  int64_t submission() const { return run->submission; }
};

bool IsEligible(const Candidate& candidate, const BoardProblem& problem, const Terms& terms);

// A team brings either the cycles and submissions that count, or the candidates to choose among.
struct Entrant {
  std::vector<Score> scores;  // For each case.
  std::vector<Candidate> candidates;
  int64_t final = 0;  // The candidate that the team chose, or 0.
};

// The candidate that a team's choices, the oldest first, leave final, or 0.
int64_t FinalOf(std::span<const Choice> choices, std::span<const Candidate> candidates);

// The cycles and submissions that count among the punctual candidates, if none is final. They do
// not depend on other teams, so a punctual candidate that is not among them never will be.
std::vector<Score> PunctualScores(const BoardProblem& problem, const Terms& terms,
                                  std::vector<Candidate> candidates);

// Completes the scores.
void AwardPoints(const BoardProblem& problem, const Terms& terms, std::vector<Entrant>& entrants);

}  // namespace okk
