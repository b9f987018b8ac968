// The submissions that wait for the server's judges, served in turns: a team has at most one
// submission in each turn, so however many it sends, it delays another team's next by one. A team's
// submissions are judged one at a time and in order, so it holds at most one judge.
//
// A submission stays in the queue while it is judged, and leaves in the transaction that records
// its results. So a crash at any moment neither loses it nor records it twice.

#pragma once

#include <cstdint>
#include <optional>

#include "grader/leaderboard/store/database.h"

namespace okk {

void Enqueue(Database& database, int64_t submission, int64_t team);

std::optional<int64_t> FirstInQueue(Database& database);

// Marks as started, and returns, the first submission of a team that has none started.
std::optional<int64_t> StartNextInQueue(Database& database);

// For a server that starts: what the last one left unfinished waits again.
void ForgetStarts(Database& database);

// False if it has left already: it was cancelled, or another process judged it.
bool Dequeue(Database& database, int64_t submission);

// The team's submissions leave the queue and stay stored, but are never judged. Returns how many.
int64_t CancelQueued(Database& database, int64_t team);

// 1 for a submission that is being judged. Nothing if it is not in the queue.
std::optional<int64_t> QueuePosition(Database& database, int64_t submission);

int64_t QueueLength(Database& database);
// Without practice after the close, which the final ranking does not wait for.
int64_t RankedQueueLength(Database& database);
int64_t CountQueued(Database& database, int64_t team);

}  // namespace okk
