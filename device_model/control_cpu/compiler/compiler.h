#pragma once

#include <map>
#include <string>
#include <vector>

#include "device_model/control_cpu/program/program.h"
#include "device_model/control_cpu/source/source.h"
#include "device_model/control_cpu/toolchain/target.h"

namespace okk {

struct CompileOptions {
  std::vector<std::string> defines;  // "NAME=VALUE"
  bool require_confinement = false;  // Ranked runs refuse where the host cannot confine.
};

// Cross-compiles for the control CPU. Throws KernelError; UsageError if the toolchain or the
// required confinement is missing; or HostFault once its retries have failed too.
Program Compile(const Source& source, const CompileTarget& target,
                const CompileOptions& options = {});

// Bytes that change whenever the same source could compile to other code for this target, or meet
// other limits. They are many, so digest them.
std::string ToolchainFingerprint(const CompileTarget& target);

// The part of that which stands for the files of an SDK. It ignores their comments and layout.
std::string SdkFingerprint(const std::map<std::string, std::string>& files);

}  // namespace okk
