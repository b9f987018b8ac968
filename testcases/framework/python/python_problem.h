// A problem whose reference is its folder's reference.py. What goes wrong there is the author's
// mistake, and is thrown as a UsageError with the line, so it never becomes a contestant's verdict.

#pragma once

#include <memory>

#include "testcases/framework/folder/problem_folder.h"
#include "testcases/framework/problem.h"

namespace okk {

std::unique_ptr<Problem> MakePythonProblem(ProblemFolder folder);

}  // namespace okk
