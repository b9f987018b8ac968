// Grading: compiles solutions, runs each on the cases of its problem, and checks the answers.

#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "device_model/control_cpu/source/read_source.h"
#include "device_model/timeline/timeline.h"
#include "device_model/verdict.h"
#include "testcases/framework/inputs/seed.h"
#include "testcases/framework/rules.h"
#include "testcases/problems.h"

namespace okk {

struct Solution {
  std::string name;  // As results show it.
  Source source;
};

struct GradeOptions {
  Seed seed;
  Rules rules = Rules::kStrict;
  int jobs = 1;
  bool ranked = false;      // Refuses to run without confinement.
  bool show_dumps = false;  // Shows each OKK_DUMP even if `ranked`. Other runs always do.
  // Skips inputs and answers where a kernel reads no data, so a pass says only that it ran clean.
  bool timing_only = false;
  // The cases to run for a problem. Unset means the problem's own.
  std::function<std::vector<Case>(const Problem&)> cases;
  std::optional<std::string> entry;      // The function to run, in place of PROBLEM_contest.
  std::optional<std::string> problem;    // In place of the one that the function's name implies.
  std::vector<const Problem*> problems;  // That a name may imply. Empty means the shipped ones.
  std::vector<std::string> defines;      // "NAME=VALUE"
  std::optional<std::string> device;
  std::optional<std::filesystem::path> timing_file;
  std::optional<std::filesystem::path> dump_directory;
  std::function<void(int done, int total)> on_progress;  // Called by one thread at a time.
};

struct CaseResult {
  std::string solution;
  std::string problem;  // Empty, like `case_name`, if the file did not compile.
  std::string case_name;
  Verdict verdict = Verdict::kJudgeError;
  std::string message;
  std::optional<Cycles> cycles;
  std::optional<double> microseconds;
  Cycles lower_bound_cycles = 0;
  std::vector<std::string> warnings;
  std::string log;
  uint64_t behaviour = 0;  // See RunResult.
  std::string shape;       // As --shape takes it.
  std::string device;
  double work = 0;  // See RunResult.
};

// For each solution, its results in the order of the cases. Throws UsageError.
std::vector<std::vector<CaseResult>> GradeEach(const std::vector<Solution>& solutions,
                                               const GradeOptions& options);

// The same in one list.
std::vector<CaseResult> Grade(const std::vector<Solution>& solutions, const GradeOptions& options);

// The solutions that ship for a problem, or lie in its folder's solutions/, in order of name.
std::vector<Solution> ShippedSolutions(const Problem& problem);

}  // namespace okk
