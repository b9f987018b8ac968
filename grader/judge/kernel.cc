#include "grader/judge/kernel.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/usage_error.h"
#include "device_model/control_cpu/compiler.h"
#include "device_model/devices.h"
#include "testcases/problems.h"

namespace okk {
namespace {

const Problem& ProblemOfFunction(const std::string& function) {
  for (const Problem* problem : AllProblems()) {
    if (function == problem->name() || function.starts_with(problem->name() + "_")) return *problem;
  }
  throw UsageError(fmt::format(
      "the name {} does not start with that of a problem; add --problem to say which it solves",
      function));
}

template <class Map>
std::string JoinKeys(const Map& map) {
  std::vector<std::string> keys;
  keys.reserve(map.size());
  for (const auto& entry : map) keys.push_back(entry.first);
  return fmt::format("{}", fmt::join(keys, ", "));
}

}  // namespace

std::map<std::string, const Problem*> KernelBuilder::WantedFunctions() const {
  const Problem* chosen = options_.problem ? &FindProblem(*options_.problem) : nullptr;
  if (options_.entry) {
    return {{*options_.entry, chosen ? chosen : &ProblemOfFunction(*options_.entry)}};
  }
  std::map<std::string, const Problem*> functions;
  for (const Problem* problem : AllProblems()) {
    if (!chosen || chosen == problem) functions[problem->name() + "_contest"] = problem;
  }
  return functions;
}

std::shared_ptr<const Device> KernelBuilder::DeviceFor(const Problem& problem) {
  const std::vector<std::string>& names = problem.devices();
  std::string name = options_.device.value_or(names.front());
  for (char& letter : name) letter = std::tolower(static_cast<unsigned char>(letter));
  if (std::ranges::find(names, name) == names.end()) {
    throw UsageError(
        fmt::format("{} runs on {}, not on '{}'", problem.name(), fmt::join(names, " or "), name));
  }
  const std::lock_guard lock(mutex_);
  std::shared_ptr<const Device>& device = devices_[name];
  if (!device) device = MakeDevice(name, options_.timing_file);
  return device;
}

std::vector<Kernel> KernelBuilder::Build(const Solution& solution,
                                         const std::vector<std::string>& defines) {
  const std::map<std::string, const Problem*> wanted = WantedFunctions();
  CompileOptions compile = {AllDeviceCalls(), options_.defines, options_.ranked};
  compile.defines.insert(compile.defines.end(), defines.begin(), defines.end());
  const Program program = Compile(solution.source, compile);

  std::vector<Kernel> kernels;
  for (const auto& [function, problem] : wanted) {
    const auto entry = program.entries().find(function);
    if (entry == program.entries().end()) continue;
    kernels.push_back({solution.name, program, entry->second, problem, DeviceFor(*problem)});
  }
  if (kernels.empty()) {
    const std::string found = program.entries().empty() ? "nothing" : JoinKeys(program.entries());
    throw KernelError(Verdict::kCompileError,
                      fmt::format("{} registers {} with OKKERNEL_FUNC_REGISTER, and the grader "
                                  "looks for {}. --entry NAME picks another function.",
                                  solution.source.main, found, JoinKeys(wanted)));
  }
  return kernels;
}

Kernel KernelBuilder::BuildOne(const Solution& solution, const std::vector<std::string>& defines) {
  std::vector<Kernel> kernels = Build(solution, defines);
  if (kernels.size() > 1) {
    throw UsageError(
        fmt::format("{} solves several problems; choose one with --problem", solution.name));
  }
  return std::move(kernels.front());
}

const Problem* KernelBuilder::GuessProblem(const Solution& solution) const {
  const std::string& text = solution.source.files.at(solution.source.main);
  for (const auto& [function, problem] : WantedFunctions()) {
    if (text.find(fmt::format("({})", function)) != std::string::npos) return problem;
  }
  return nullptr;
}

std::vector<Case> ChosenCases(const Problem& problem, const GradeOptions& options) {
  return options.cases ? options.cases(problem) : problem.Cases();
}

}  // namespace okk
