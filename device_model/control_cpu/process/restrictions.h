// Ways for a process to give up rights, for itself and its children, for good. None needs root.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace okk {

// `resource` is an RLIMIT_ constant. A lower limit that is already in force stays.
void LimitResource(int resource, int64_t limit);

// The rest throw std::system_error where the host lacks the means.

// Every other system call fails with ENOSYS. Spaces separate the names, and those that this
// architecture lacks are skipped.
void AllowOnlySystemCalls(std::string_view names);

// Leaves only the management of memory and the use of a Channel, and no other file.
void AllowOnlyComputing(int cpu_seconds);

// Only the files under `readable` can be read or run, and only those under `writable` written.
// Paths that do not exist are skipped.
void AllowOnlyFiles(const std::vector<std::string>& readable, const std::string& writable);

// For a stranger's native code: both of the above, but nothing can be written or emptied, folders
// can be listed, and fcntl cannot aim a signal.
void AllowOnlyReading(const std::vector<std::string>& readable, std::string_view system_calls);

}  // namespace okk
