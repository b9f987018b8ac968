// Where problems come from. Each stays valid for as long as the program runs, and the same files
// give the same object.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "testcases/framework/folder/problem_folder.h"
#include "testcases/framework/problem.h"

namespace okk {

// Those whose reference is compiled in, so that they need no Python.
const std::vector<const Problem*>& CompiledProblems();

// The same, and then the practice ladder.
const std::vector<const Problem*>& AllProblems();

// The names of those, for which no problem is read.
const std::vector<std::string>& ShippedProblemNames();

// By the name of one of those, or by the path of a folder. Throws UsageError.
const Problem& FindProblem(std::string_view name);

// Checks every file but reference.py, which it does not run. Throws UsageError.
const Problem& LoadProblem(ProblemFolder folder);

}  // namespace okk
