// What the commands that run kernels have in common: their options, operands and exit status.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grader/cli/command.h"
#include "grader/judge/judge.h"

namespace okk {

Option JobsOption();
int ReadJobs(const Arguments& arguments);

Option JsonOption();
Option TimingOption();
Option CommandsOption();

// How a kernel is built, run and reported, with or without a problem.
std::vector<Option> KernelOptions();

std::vector<Option> Joined(std::initializer_list<std::vector<Option>> groups);

// The options of a command that runs kernels on several cases, or on exactly one, and then `own`.
std::vector<Option> ManyCasesOptions(const std::vector<Option>& own);
std::vector<Option> OneCaseOptions(const std::vector<Option>& own);

// Read those options, and --jobs. They throw UsageError.
GradeOptions ReadGradeOptions(const Arguments& arguments);
GradeOptions ReadOneCaseOptions(const Arguments& arguments);

// A solution is named by its file name, or by its whole path where file names repeat.
std::vector<Solution> ReadSolutions(const std::vector<std::string>& paths);

// "Replay with --rules strict --seed 12"
std::string SeedLine(const GradeOptions& options);

ExitStatus StatusOf(const std::vector<CaseResult>& results);

}  // namespace okk
