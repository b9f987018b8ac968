// What the server answers. The organiser's reference lists the paths.
//
// The database is the only state: each request reads the contest from it. So tokens
// that are issued or revoked, and a rejudge that is adopted, take effect at once.

#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "grader/leaderboard/http/server.h"
#include "grader/leaderboard/site/headers.h"

namespace okk {

struct SiteOptions {
  int jobs = 1;           // For a Test.
  bool may_play = false;  // See Identify.
};

// `on_queued` is called after a submission has joined the queue.
HttpHandlers ContestSite(const std::string& database_path, int64_t max_upload_bytes,
                         std::function<void()> on_queued, const SiteOptions& options = {});

}  // namespace okk
