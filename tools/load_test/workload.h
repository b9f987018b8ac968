// The kernels that the teams send, and what `grade` needs for them on this machine.

#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "grader/judge/judge.h"

namespace okk {

using Clock = std::chrono::steady_clock;

double SecondsSince(Clock::time_point start);

class Workload {
 public:
  struct Kind {
    std::string name;
    Solution solution;
    bool passes = true;
    double grade_cpu_seconds = 0;  // Of all its runs.
    int runs = 0;

    double cost() const { return grade_cpu_seconds / runs; }
  };

  Workload();

  // Of each ten uploads, five are for softmax, four for depthwise and one for matmul. One in a
  // hundred never ends.
  const Kind& KindOf(int upload) const;

  // Its text is unlike that of any other upload.
  Solution SolutionFor(int upload) const;

  // Keeps every core busy with `grade`, a file to a process, as the server gives each its own seed.
  void MeasureGrade(int cores);

  // The CPU seconds that those runs got in each second.
  double grade_rate() const { return grade_cpu_seconds_ / grade_wall_seconds_; }

  const std::vector<Kind>& kinds() const { return kinds_; }

 private:
  std::vector<Kind> kinds_;
  double grade_cpu_seconds_ = 0;
  double grade_wall_seconds_ = 0;
};

}  // namespace okk
