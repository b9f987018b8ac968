// Takes out of findings what their reader may not see.

#pragma once

#include "grader/leaderboard/views/findings.h"

namespace okk {

// A guess at a hidden shape could be checked against a fingerprint that covers it.
void ConcealFingerprints(Edition& edition);

// Leaves the edition as if it had only its public cases. One that is open should have no others,
// but does if it was reopened or comes from a board that judged hidden cases with every submission.
void RemoveHiddenCases(Edition& edition);

// Leaves only the verdicts and the places of hidden cases. A kernel can spell out its arguments in
// its log, in a failure or in its number of cycles.
void ConcealHiddenDetails(Findings& findings);

// The cause of the judge's own failure may name paths on its host.
void ConcealJudgeErrors(Findings& findings);

// Leaves every team under its alias alone, except `own_team`.
void ConcealNames(Board& board, std::optional<int64_t> own_team);

}  // namespace okk
