// Runs gcc on a contestant's files, confined and limited.

#pragma once

#include <map>
#include <string>
#include <vector>

#include "device_model/control_cpu/toolchain/target.h"

namespace okk {

// gcc runs in the source's folder, which lies beside the SDK's, ../okk_api.
inline constexpr std::string_view kSourceFolder = "okk_source";
inline constexpr std::string_view kProductPath = "../product";

struct ToolchainJob {
  std::string main;
  std::map<std::string, std::string> source_files;
  std::map<std::string, std::string> sdk_files;
  std::vector<std::string> defines;  // "NAME=VALUE"
  std::vector<std::string> flags;    // They must send the result to kProductPath.
  bool require_confinement = false;
};

struct ToolchainResult {
  bool succeeded = false;
  std::string messages;
  std::string product;  // A failed run may leave one too.
};

// A failure that this returns is the source's own. It throws KernelError if the time runs out,
// UsageError if the toolchain or the required confinement is missing, and otherwise HostFault.
ToolchainResult RunToolchain(const ToolchainJob& job);

}  // namespace okk
