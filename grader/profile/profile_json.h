// A profile for programs. docs/contestant/profiling.md defines the keys.

#pragma once

#include <string>

#include "grader/judge/judge.h"
#include "grader/profile/difference.h"
#include "grader/profile/profile.h"

namespace okk {

std::string ProfileJson(const Recording& recording, const Profile& profile,
                        const GradeOptions& options);

std::string DifferenceJson(const KernelPair& kernels, const GradeOptions& options);

// In quotes, and safe for a terminal.
std::string JsonString(std::string_view text);

// In the Trace Event format, which Perfetto opens. A core is a process and an engine a thread.
std::string TraceJson(const Recording& recording, const Profile& profile);
inline constexpr std::string_view kEmptyTraceJson = "{\"traceEvents\":[]}\n";

}  // namespace okk
