// Gathers the facts that answer a question. Who may see what is decided here, once: the renderers
// get only facts that they may show.

#pragma once

#include <cstdint>
#include <optional>

#include "grader/leaderboard/store/database.h"
#include "grader/leaderboard/views/findings.h"

namespace okk {

struct Viewer {
  bool is_organiser = false;  // Whoever can open the database file.
  std::optional<int64_t> team;
  bool sees_hidden_cases = false;
};

// The viewer may not see this, or it does not exist; the message does not say which.
class NotYoursError : public UsageError {
 public:
  using UsageError::UsageError;
};

// The edition that the question is about, with only the problems that its answer shows.
Edition SelectEdition(Database& database, const Question& question);

Findings Investigate(Database& database, const Question& question, const Viewer& viewer);

}  // namespace okk
