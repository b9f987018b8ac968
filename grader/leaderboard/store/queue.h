// The submissions that wait for the server's judge, served in turns: a team has at most one
// submission in each turn, so however many it sends, it delays another team's next by one.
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
void Dequeue(Database& database, int64_t submission);

// 1 for the submission that is being judged. Nothing if it is not in the queue.
std::optional<int64_t> QueuePosition(Database& database, int64_t submission);

int64_t QueueLength(Database& database);
int64_t CountQueued(Database& database, int64_t team);

}  // namespace okk
