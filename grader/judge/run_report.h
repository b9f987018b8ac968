// From what a device says of a run to what its user reads, for a case and for a launch alike.

#pragma once

#include <functional>
#include <string>

#include "device_model/device.h"
#include "grader/judge/judge.h"
#include "testcases/framework/comparison.h"

namespace okk {

// The caller names the solution, the problem, the case and the shape.
CaseResult DescribeRun(const RunResult& run, const Device& device, const Work& least_work);

// Lines to add to a wrong answer's message, or none. They come from a second launch, so that a run
// that passes keeps no history. The element's byte is its address in global memory, and `launch`
// adds to the options what the `first` run had.
std::string TraceWrongElement(const StoredElement& element, const RunResult& first,
                              const std::function<RunResult(RunOptions)>& launch);

}  // namespace okk
