// Boards for tests and benchmarks. Their results are made up: no kernel runs.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "grader/judge/judge.h"
#include "grader/leaderboard/store/database.h"
#include "grader/leaderboard/store/editions.h"
#include "grader/leaderboard/terms/terms.h"

namespace okk {

// A path in a temporary folder that vanishes when the program ends. Each call gives another.
std::string ScratchPath(std::string_view name);

inline constexpr Cycles kMadeUpBound = 100;
inline constexpr Cycles kFails = 0;
inline constexpr std::string_view kMadeUpHiddenShape = "977x983x991";

// Adopts an edition in which each problem has these numbers of cases.
Edition AddMadeUpEdition(Database& database, const std::vector<std::string>& problems,
                         int public_cases, int hidden_cases = 0, const std::string& contest = "");

struct MadeUpRun {
  std::string team;
  std::vector<Cycles> cycles;  // Or kFails. They stand for the behaviour too. None: no compile.
  size_t problem = 0;
  std::string file = "kernel.c";
  UnixSeconds time = 0;
  Arrival arrival = Arrival::kAdmitted;
};

// Every result's message, warning and log tell its shape. Returns the submission's number.
int64_t AddMadeUpRun(Database& database, const Edition& edition, const MadeUpRun& run);

// A board from a file of SQL among the resources. It is not migrated.
std::string ThawBoard(std::string_view resource);

Solution SolutionOf(const std::string& text, const std::string& name = "k.c");

// A real kernel: the problem's starter, made slower by `idle_loops`.
std::string IdlingStarter(std::string_view problem, int idle_loops);

}  // namespace okk
