// A cube_matmul kernel, compiled once and then run on many shapes.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "device_model/ascend/spec.h"
#include "device_model/control_cpu/program/program.h"
#include "device_model/device.h"
#include "testcases/framework/instance.h"

namespace okk::cube_study {

const Problem& CubeMatmul();
const ascend::Spec& Chip910();
const ascend::Spec& Chip950();

// The kernels in solutions/cube_matmul, in order of name.
std::vector<std::string> ShippedKernels();

struct Kernel {
  // In solutions/cube_matmul, or else in this folder, from where it may include what best.c does.
  std::string file;
  std::vector<std::string> defines;  // NAME=VALUE

  // Each variant is compiled only once, so this is for one thread only.
  RunResult Run(Instance& instance, const RunOptions& options = {}) const;

  // Simulated, from a run that moves no data. Throws std::runtime_error if the run fails.
  double Microseconds(std::string_view shape, const ascend::Spec& chip = Chip910()) const;
};

}  // namespace okk::cube_study
