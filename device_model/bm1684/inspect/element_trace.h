// Follows an element of global memory back through the copies that brought it there, to the step
// that gave it its value. It goes through the run once, backwards, and reads no data.

#pragma once

#include <string>

#include "device_model/bm1684/check/step_log.h"
#include "device_model/global_memory.h"

namespace okk::bm1684 {

// The text of RunResult::trace, without quotes.
std::string TraceElement(int64_t address, const StepLog& steps, const GlobalMemory& global);

}  // namespace okk::bm1684
