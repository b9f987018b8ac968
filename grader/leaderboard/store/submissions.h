// What teams handed in. A submission is one solution file with its includes, which never change.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "device_model/control_cpu/source/source.h"
#include "grader/leaderboard/store/database.h"
#include "grader/leaderboard/terms/terms.h"

namespace okk {

struct Submission {
  int64_t id = 0;  // Grows with time.
  int64_t team = 0;
  std::string name;
  // Drawn after the source was fixed, and kept, so that a rejudge changes nothing but the judge.
  std::string seed;
  UnixSeconds submitted_at = 0;
  bool cancelled = false;  // It left the queue unjudged, when its team's token was revoked.
  Arrival arrival = Arrival::kAdmitted;
  std::optional<std::string> void_reason;
};

// Returns the new id. Files that were stored before take no more space.
int64_t AddSubmission(Database& database, const Submission& submission, const Source& source);

std::optional<Submission> FindSubmission(Database& database, int64_t id);
Submission RequireSubmission(Database& database, int64_t id);               // Throws UsageError.
std::vector<Submission> TeamSubmissions(Database& database, int64_t team);  // The oldest first.
Source LoadSource(Database& database, int64_t submission);

void MarkInTime(Database& database, int64_t submission);

std::string SourceDigest(const Source& source);

// The submissions after `time` that use quota: not those that were cancelled, and not those on
// which the judge failed.
int64_t CountChargedAfter(Database& database, int64_t team, UnixSeconds time);

}  // namespace okk
