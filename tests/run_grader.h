// Runs the real binary, for tests and benchmarks.

#pragma once

#include <sys/types.h>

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

// A run in the background. `environment` holds further "NAME=VALUE" settings.
class GraderProcess {
 public:
  explicit GraderProcess(const std::vector<std::string>& arguments,
                         const std::vector<std::string>& environment = {});
  GraderProcess(const GraderProcess&) = delete;
  GraderProcess& operator=(const GraderProcess&) = delete;
  ~GraderProcess();  // Sends SIGKILL unless it was waited for.

  pid_t id() const { return id_; }

  // What it has written so far.
  std::string Output() const;
  std::string Errors() const;

  GraderRun Wait();

 private:
  int out_;
  int err_;
  pid_t id_ = 0;
};

GraderRun RunGrader(const std::vector<std::string>& arguments,
                    const std::vector<std::string>& environment = {});

}  // namespace okk
