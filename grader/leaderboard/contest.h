// The organiser's settings, from one TOML file. docs/organiser/contest.md defines every key.

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/arithmetic.h"
#include "grader/leaderboard/terms/terms.h"
#include "testcases/framework/folder/problem_folder.h"
#include "testcases/framework/problem.h"
#include "testcases/framework/rules.h"

namespace okk {

struct ContestProblem {
  const Problem* problem = nullptr;
  std::vector<Case> cases;  // The public ones, then the hidden ones.
  size_t public_count = 0;
  Terms terms;
};

// The first two count a team's submissions.
struct Quotas {
  int64_t per_day = 100;
  int64_t queued = 8;
  int64_t upload_bytes = kMiB;
  int64_t teams = 2000;          // Registration stops there.
  int64_t tests_per_hour = 120;  // Of a team, in the editor.
};

struct Contest {
  std::string text;
  std::vector<ProblemFolder> folders;  // Those that the text names by path, in order of name.
  std::string name = "Leaderboard";
  Rules rules = Rules::kStrict;
  TimeZone zone;
  Terms terms;  // Those that a problem has unless it sets its own.
  std::optional<UnixSeconds> freeze;
  bool allows_practice = false;
  bool needs_sign_in = false;
  bool shows_aliases = false;
  std::string invitation;  // Empty if teams cannot register themselves.
  Quotas quotas;
  std::vector<ContestProblem> problems;
  bool has_hidden_cases = false;  // In its text, even if they were skipped.

  // Null if it is not part of the contest.
  const ContestProblem* Find(std::string_view problem) const;
  const Terms& TermsOf(std::string_view problem) const;

  // When the last late period ends. Nothing if a problem has no deadline.
  std::optional<UnixSeconds> End() const;
};

// Whatever serves an open contest skips its hidden cases, so that nothing can depend on them: not
// even an error that one of them would cause.
enum class HiddenCases { kSkip, kRead };

// An empty text gives every compiled problem with its own cases. `folders` stand for the text's
// paths. Throws UsageError that names `origin`, the line and the cause.
Contest ParseContest(std::string_view text, std::string_view origin,
                     HiddenCases hidden = HiddenCases::kRead,
                     std::span<const ProblemFolder> folders = {});

// Takes the folders from beside the file, and tries each one's reference.
Contest ReadContest(const std::string& path);

Contest WithoutHiddenCases(Contest contest);

}  // namespace okk
