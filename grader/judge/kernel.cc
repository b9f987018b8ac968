#include "grader/judge/kernel.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/usage_error.h"
#include "device_model/control_cpu/compiler/build_failure.h"
#include "device_model/control_cpu/compiler/compilations.h"
#include "device_model/control_cpu/source/tokens.h"
#include "device_model/devices.h"
#include "device_model/host_fault.h"
#include "device_model/kernel_source.h"
#include "testcases/problems.h"

namespace okk {
namespace {

const auto& ProblemOfFunction(const std::string& function, const auto& problems) {
  auto longest = problems.end();
  for (auto each = problems.begin(); each != problems.end(); ++each) {
    if (function != each->name && !function.starts_with(each->name + "_")) continue;
    if (longest == problems.end() || each->name.size() > longest->name.size()) longest = each;
  }
  if (longest != problems.end()) return *longest;
  throw UsageError(fmt::format(
      "the name {} does not start with that of a problem; add --problem to say which it solves",
      function));
}

CompileTarget UsualTarget(const Problem& problem) {
  return MakeDevice(problem.devices().front())->compile_target();
}

// Whether the text holds the name as a whole word, outside its comments.
bool Mentions(const std::string& text, const std::string& name) {
  if (text.find(name) == std::string::npos) return false;
  return std::ranges::any_of(SplitIntoTokens(text), [&](const TokenLine& line) {
    return std::ranges::count(line, name, &Token::text) > 0;
  });
}

template <class Map>
std::string JoinKeys(const Map& map) {
  std::vector<std::string> keys;
  keys.reserve(map.size());
  for (const auto& entry : map) keys.push_back(entry.first);
  return fmt::format("{}", fmt::join(keys, ", "));
}

}  // namespace

std::map<std::string, KernelBuilder::Wanted> KernelBuilder::WantedFunctions() const {
  std::vector<Wanted> problems;
  for (const Problem* problem :
       options_.problem ? std::vector{&FindProblem(*options_.problem)} : options_.problems)
    problems.push_back({problem->name(), problem});
  if (problems.empty()) {
    for (const std::string& name : ShippedProblemNames()) problems.push_back({name});
  }
  if (const std::optional<std::string>& entry = options_.entry)
    return {{*entry, options_.problem ? problems[0] : ProblemOfFunction(*entry, problems)}};
  std::map<std::string, Wanted> functions;
  for (const Wanted& problem : problems) functions[problem.name + "_contest"] = problem;
  return functions;
}

const Program& KernelBuilder::CompileForAnyDevice(const Solution& solution,
                                                  Compilations& compilations) const {
  std::vector<CompileTarget> targets;
  if (const Problem* likely = GuessProblem(solution)) {
    try {
      return compilations.For(targets.emplace_back(UsualTarget(*likely)));
    } catch (const MissingHeader&) {  // NOLINT(bugprone-empty-catch): another device may have it.
    }
  }
  for (const auto& function : WantedFunctions())
    targets.push_back(UsualTarget(function.second.problem()));
  return compilations.ForFirstThatFits(targets);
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
                                         const std::vector<std::string>& defines) try {
  const std::map<std::string, Wanted> wanted = WantedFunctions();
  CompileOptions compile = {options_.defines, options_.ranked};
  compile.defines.insert(compile.defines.end(), defines.begin(), defines.end());
  if (options_.rules == Rules::kStrict) compile.defines.emplace_back("OKK_STRICT_RULES=1");
  Compilations compilations(solution.source, compile);
  const Program& program = CompileForAnyDevice(solution, compilations);

  std::vector<Kernel> kernels;
  for (const auto& [function, each] : wanted) {
    if (!program.entries().contains(function)) continue;
    const Problem* problem = &each.problem();
    std::shared_ptr<const Device> device = DeviceFor(*problem);
    const Program& own = compilations.For(device->compile_target());
    const auto entry = own.entries().find(function);
    if (entry == own.entries().end()) continue;
    kernels.push_back({solution.name, own, entry->second, problem, std::move(device),
                       std::make_shared<KernelSource>(solution.source, compile)});
  }
  if (kernels.empty()) {
    const std::string found = program.entries().empty() ? "nothing" : JoinKeys(program.entries());
    // A contest's problems may be secret until they start.
    const std::string sought = wanted.size() > 1
                                   ? "a problem's name and _contest, as in matmul_contest"
                                   : JoinKeys(wanted);
    throw KernelError(
        Verdict::kCompileError,
        fmt::format("{} registers {} with OKKERNEL_FUNC_REGISTER, and the grader looks for {}. "
                    "--entry NAME picks another function, and --problem DIR a problem's folder. "
                    "The command 'run' needs no problem.",
                    solution.source.main, found, sought));
  }
  return kernels;
} catch (const HostFault& fault) {
  throw KernelError(Verdict::kJudgeError, fault.what());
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
  const std::map<std::string, Wanted> wanted = WantedFunctions();
  for (const bool in_main : {true, false}) {
    for (const auto& [path, text] : solution.source.files) {
      if ((path == solution.source.main) != in_main) continue;
      for (const auto& [function, each] : wanted) {
        if (Mentions(text, function)) return &each.problem();
      }
    }
  }
  return nullptr;
}

std::vector<Case> ChosenCases(const Problem& problem, const GradeOptions& options) {
  return options.cases ? options.cases(problem) : problem.Cases();
}

}  // namespace okk
