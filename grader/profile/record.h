// Runs with a timeline, as the profiler takes them.

#pragma once

#include "grader/judge/judge.h"
#include "grader/launch/launch.h"
#include "grader/profile/profile.h"

namespace okk {

// On the first case that the options choose. A file that does not compile gives only a result.
// Throws UsageError.
Recording RecordCase(const Solution& solution, const GradeOptions& options);

// From a launch with LaunchOptions::record_timeline.
Recording RecordLaunch(const KernelFunction& function, Launched launched);

}  // namespace okk
