// The tables of a leaderboard, as the list of steps that leads from an empty file to today's.

#pragma once

#include <chrono>
#include <span>
#include <string>
#include <string_view>

#include "grader/leaderboard/store/database.h"

namespace okk {

// Step N turns a database of version N into one of version N + 1. Never edit a released step.
std::span<const std::string_view> SchemaSteps();

// Takes the steps that the database lacks, all or none. Refuses a newer or foreign database.
void Migrate(Database& database, std::span<const std::string_view> steps);

// Opens a leaderboard, and creates or migrates it if need be.
Database OpenBoard(const std::string& path,
                   std::chrono::milliseconds patience = Database::kPatience);

}  // namespace okk
