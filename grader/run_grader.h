// Runs the real binary, for tests and benchmarks.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace okk {

struct GraderRun {
  int status = 0;  // The exit status, or minus the signal that ended it.
  std::string out;
  std::string err;
  double cpu_seconds = 0;
  int64_t peak_bytes = 0;  // Resident in its largest process.
};

// `environment` holds further "NAME=VALUE" settings.
GraderRun RunGrader(const std::vector<std::string>& arguments,
                    const std::vector<std::string>& environment = {});

}  // namespace okk
