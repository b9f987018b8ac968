#pragma once

#include <string>
#include <vector>

#include "device_model/control_cpu/program.h"
#include "device_model/control_cpu/source.h"

namespace okk {

struct CompileOptions {
  std::vector<std::string> device_calls;  // The names to link as calls to a device.
  std::vector<std::string> defines;       // "NAME=VALUE"
  bool require_confinement = false;       // Ranked runs refuse where the host cannot confine.
};

// Cross-compiles for the control CPU. Throws KernelError, or UsageError if the toolchain or the
// required confinement is missing.
Program Compile(const Source& source, const CompileOptions& options);

// Text that changes whenever the same source could compile to different code, or meet other limits.
std::string ToolchainFingerprint();

}  // namespace okk
