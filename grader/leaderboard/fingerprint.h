// Keeps the results on a board comparable. A problem's fingerprint covers its JudgingTerms, and a
// board takes results only from a grader whose fingerprints equal those of its current edition.

#pragma once

#include <optional>
#include <string>

#include "grader/leaderboard/contest.h"
#include "grader/leaderboard/store/database.h"
#include "grader/leaderboard/store/editions.h"

namespace okk {

// The contest that the board was last given. That of a new board has every default.
Contest StoredContest(Database& database, HiddenCases hidden);
Contest ContestOf(Database& database, const std::optional<Edition>& edition, HiddenCases hidden);

// How this grader would judge the contest, on all the cases that it holds. The edition has no ids.
// Hidden cases are in its own fingerprint, and not in those of its problems.
Edition DescribeEdition(const Contest& contest);

// What the board's current edition must equal. It has the hidden cases only if the contest is
// closed and they have been judged.
Edition WantedEdition(Database& database, const Contest& contest);

// Returns the board's current edition, which is `wanted` unless results stand in the way.
Edition OfferEdition(Database& database, const Edition& wanted);

// Why results of `wanted` cannot join those of `current`, and what to do. Nothing if they can.
std::optional<std::string> ExplainMismatch(const Edition& current, const Edition& wanted);

// The edition in which to record results for the contest. Throws UsageError on a mismatch.
Edition RequireEdition(Database& database, const Contest& contest);

struct ContestInForce {
  Contest contest;  // With hidden cases only if the edition has them.
  Edition edition;
};

// The same for the stored contest.
ContestInForce RequireStoredEdition(Database& database);

}  // namespace okk
