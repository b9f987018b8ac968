// A board's contents as files in a folder. Both throw UsageError.

#pragma once

#include <filesystem>

#include "grader/leaderboard/store/database.h"
#include "grader/leaderboard/views/findings.h"

namespace okk {

// Saves a submission's files. It replaces no file that differs.
void SaveSubmission(Database& database, int64_t submission, const std::filesystem::path& folder);

// Saves each submission in TEAM/PROBLEM/NUMBER, and lists them in index.csv. Returns how many.
int64_t ExportSources(Database& database, const std::filesystem::path& root, bool only_counting);

// Pages that need no server, with what the teams saw in common once the contest was over.
void WriteArchive(Database& database, const std::filesystem::path& root, bool reveals_hidden_cases);

}  // namespace okk
