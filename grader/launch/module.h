// A source that belongs to no problem, compiled for one device.

#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "device_model/device.h"
#include "grader/judge/judge.h"

namespace okk {

struct ModuleOptions {
  std::optional<std::string> device;  // Unset: the first whose headers the source includes.
  std::optional<std::filesystem::path> timing_file;
  std::vector<std::string> defines;  // "NAME=VALUE"
};

// One registered function. It is cheap to copy, and any number of threads may launch it.
struct KernelFunction {
  std::string solution;
  std::string name;
  Program program;
  CodeAddress entry = 0;
  std::shared_ptr<const Device> device;
  std::shared_ptr<const KernelSource> source;
};

struct KernelModule {
  std::string solution;
  Program program;  // Its entries() are the registered functions, of which there is at least one.
  std::shared_ptr<const Device> device;
  std::shared_ptr<const KernelSource> source;

  // Without a name, the only function. Throws UsageError, which lists the functions.
  KernelFunction Find(const std::optional<std::string>& name = {}) const;
};

// Throws UsageError, or KernelError, whose verdict is kJudgeError if the host is at fault.
KernelModule CompileModule(const Solution& solution, const ModuleOptions& options = {});

}  // namespace okk
