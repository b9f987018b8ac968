#include "grader/launch/module.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/usage_error.h"
#include "device_model/control_cpu/compiler/compilations.h"
#include "device_model/control_cpu/program/image.h"
#include "device_model/devices.h"
#include "device_model/host_fault.h"
#include "device_model/kernel_source.h"
#include "testcases/framework/shape_text.h"

namespace okk {
namespace {

std::vector<std::string> CandidateDevices(const ModuleOptions& options) {
  std::vector<std::string> names = DeviceNames();
  if (!options.device) return names;
  const std::string name = LowerCase(*options.device);
  if (std::ranges::count(names, name) == 0) {
    throw UsageError(fmt::format("there is no device '{}'; the devices are {}", *options.device,
                                 fmt::join(names, ", ")));
  }
  return {name};
}

}  // namespace

KernelFunction KernelModule::Find(const std::optional<std::string>& name) const {
  const std::map<std::string, CodeAddress>& entries = program.entries();
  const auto entry = name ? entries.find(*name) : entries.begin();
  if (entry != entries.end() && (name || entries.size() == 1)) {
    return {solution, entry->first, program, entry->second, device, source};
  }
  std::vector<std::string_view> names;
  names.reserve(entries.size());
  for (const auto& registered : entries) names.push_back(registered.first);
  throw UsageError(fmt::format("{} registers {}{}", solution, fmt::join(names, ", "),
                               name ? ", and no " + *name : "; name the one to run"));
}

KernelModule CompileModule(const Solution& solution, const ModuleOptions& options) try {
  const std::vector<std::string> names = CandidateDevices(options);
  std::vector<CompileTarget> targets;
  targets.reserve(names.size());
  for (const std::string& name : names) targets.push_back(MakeDevice(name)->compile_target());
  const CompileOptions compile = {options.defines};
  Compilations compilations(solution.source, compile);
  const Program& program = compilations.ForFirstThatFits(targets);
  if (program.entries().empty()) {
    throw KernelError(
        Verdict::kCompileError,
        fmt::format("{} registers no function with OKKERNEL_FUNC_REGISTER", solution.source.main));
  }
  const auto target = std::ranges::find(targets, program.image().stubs, &CompileTarget::calls);
  return {solution.name, program,
          MakeDevice(names.at(target - targets.begin()), options.timing_file),
          std::make_shared<KernelSource>(solution.source, compile)};
} catch (const HostFault& fault) {
  throw KernelError(Verdict::kJudgeError, fault.what());
}

}  // namespace okk
