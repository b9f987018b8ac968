// What the server answers. docs/organiser/contest-reference.md lists the paths.
//
// The database is the only state: each request reads the contest from it. So tokens
// that are issued or revoked, and a rejudge that is adopted, take effect at once.

#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "grader/leaderboard/http/server.h"

namespace okk {

// Response headers that tell a client about the submissions in an answer.
inline constexpr const char* kSubmissionsHeader = "grader-submissions";
inline constexpr const char* kQueuePositionHeader = "grader-queue-position";
inline constexpr const char* kVerdictHeader = "grader-verdict";
inline constexpr const char* kDoneHeader = "grader-done";  // After any other form.

// `on_queued` is called after a submission has joined the queue.
HttpHandlers ContestSite(const std::string& database_path, int64_t max_upload_bytes,
                         std::function<void()> on_queued);

}  // namespace okk
