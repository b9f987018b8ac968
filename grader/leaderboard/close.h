// The end of a contest. While it is open, its hidden cases are only text in the stored contest
// file: no edition has them and nothing runs on them, so nothing that anybody receives can depend
// on them. The close is a rejudge into an edition that has them. It keeps the public results, and
// like any rejudge it goes on where a crash stopped it, and shows nothing until it is complete.

#pragma once

#include "grader/leaderboard/contest.h"
#include "grader/leaderboard/judging.h"
#include "grader/leaderboard/store/database.h"
#include "grader/leaderboard/store/editions.h"

namespace okk {

// Whether the contest has closed, and the edition holds every result that it is owed or that an
// extension may still bring.
bool IsFinal(Database& database, const Contest& contest, const Edition& edition);

// Judges the hidden cases, if the contest has closed and they are all that its ranking lacks.
// Returns whether it did.
bool FinishIfDue(Database& database, const Effort& effort);

// Ends the uploads now, and judges the queue and then the hidden cases.
void CloseContest(Database& database, const Effort& effort);

// Undoes that. The results for hidden cases stay in their edition, which is no longer the current.
// Throws UsageError if the deadline has passed.
void ReopenContest(Database& database, const Effort& effort);

}  // namespace okk
