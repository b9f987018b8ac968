// Who is looking, and which problems exist for them.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/usage_error.h"
#include "grader/leaderboard/contest.h"

namespace okk {

struct Viewer {
  bool is_organiser = false;  // Whoever can open the database file.
  std::optional<int64_t> team;
  bool sees_hidden_cases = false;
  bool is_guest = false;  // Sees what the teams share, without signing in: a preview or an archive.
};

// A refusal with its own HTTP status.
class Refusal : public UsageError {
 public:
  Refusal(int status, const std::string& cause) : UsageError(cause), status_(status) {}
  int status() const { return status_; }

 private:
  int status_;
};

// The viewer may not see this, or it does not exist; the message does not say which.
class NotYoursError : public Refusal {
 public:
  explicit NotYoursError(const std::string& cause) : Refusal(403, cause) {}
};

// Throws Refusal if the contest needs a sign-in that the viewer lacks.
void RequireAdmission(const Contest& contest, const Viewer& viewer);

// All of them for the organiser, none without a needed sign-in, and else those that have started.
// Whatever names, shows or sends a problem asks here, and treats the rest as unknown.
std::vector<const ContestProblem*> VisibleProblems(const Contest& contest, const Viewer& viewer,
                                                   UnixSeconds now = Now());

}  // namespace okk
