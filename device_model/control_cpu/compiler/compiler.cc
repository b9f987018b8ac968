#include "device_model/control_cpu/compiler/compiler.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "base/encoding.h"
#include "device_model/control_cpu/compiler/build_failure.h"
#include "device_model/control_cpu/emulator_ahead.h"
#include "device_model/control_cpu/idle_bus.h"
#include "device_model/control_cpu/kernel_limits.h"
#include "device_model/control_cpu/program/image.h"
#include "device_model/control_cpu/source/read_source.h"
#include "device_model/control_cpu/source/tokens.h"
#include "device_model/control_cpu/toolchain/toolchain.h"
#include "device_model/host_fault.h"

namespace okk {
namespace {

constexpr std::array kBuildFlags{"-Wall",
                                 "-Wextra",
                                 "-fmax-errors=5",
                                 "-fno-use-linker-plugin",
                                 "-nostdlib",
                                 "-L../okk_api",
                                 "-T../okk_api/kernel.ld",
                                 "-Wl,--gc-sections,--nmagic,--no-enum-size-warning"};

std::string StubScript(const std::vector<std::string>& device_calls) {
  std::vector<std::string> names(kBuiltinNames.begin(), kBuiltinNames.end());
  names.insert(names.end(), device_calls.begin(), device_calls.end());
  std::string script;
  for (const std::string& name : names) {
    script += fmt::format("PROVIDE({} = .); LONG(0xE12FFF1E);\n", name);
  }
  return script;
}

ToolchainJob BuildJob(const Source& source, const CompileTarget& target,
                      const CompileOptions& options) {
  ToolchainJob job{.main = source.main,
                   .sdk_files = SdkFiles(target),
                   .defines = options.defines,
                   .flags = target.flags,
                   .require_confinement = options.require_confinement};
  for (const auto& [path, text] : source.files) job.source_files[path] = DecodeText(text).text;
  job.sdk_files["stubs.ld"] = StubScript(target.calls);
  job.sdk_files["target.ld"] =
      fmt::format("okk_code_start = {:#x}; okk_ram_start = {:#x}; okk_heap_end = {:#x};\n",
                  kCodeRegion.start, kRamRegion.start, kRamRegion.end());
  std::string libraries;
  for (const auto& file : job.sdk_files) {
    if (file.first.ends_with(".a")) libraries += fmt::format("-l:{},", file.first);
  }
  job.flags.insert(job.flags.end(), kBuildFlags.begin(), kBuildFlags.end());
  job.flags.push_back(fmt::format("-Wl,--start-group,{}-lm,-lc,-lgcc,--end-group", libraries));
  job.flags.push_back(fmt::format("-o{}", kProductPath));
  return job;
}

// The debugging information omits variables, so this takes the name's first use as an array, or
// else its first use.
std::string PlaceOfVariable(const ToolchainJob& job, const std::string& name) {
  std::string first_use;
  for (const auto& [path, text] : job.source_files) {
    if (name.empty() || text.find(name) == text.npos) continue;
    for (const TokenLine& line : SplitIntoTokens(text)) {
      const auto use = std::ranges::find(line, name, &Token::text);
      if (use == line.end()) continue;
      const bool is_array = use + 1 != line.end() && use[1].text == "[";
      if (!is_array && !first_use.empty()) continue;
      first_use = fmt::format("{}:{}", path, LineNumber(text, *use));
      if (is_array) return first_use;
    }
  }
  return first_use.empty() ? job.main : first_use;
}

// From the compiler, the assembler or the linker.
bool MentionsWarning(std::string_view messages) {
  return std::ranges::any_of(
      std::array{": warning: ", ": Warning: ", "[-Werror"},
      [&](const char* mark) { return messages.find(mark) != messages.npos; });
}

Program::Image Link(const ToolchainJob& job) {
  std::set<std::string> paths;
  for (const auto& file : job.source_files) paths.insert(file.first);
  ToolchainResult result = RunToolchain(job);
  std::vector<CompilerWarning> warnings = ReadWarnings(result.messages, paths);
  // Warnings must neither bury the error nor cause it, as a pragma or a flood of them can.
  if (!result.succeeded && MentionsWarning(result.messages)) {
    ToolchainJob quiet = job;
    quiet.flags.emplace_back("-w");
    result = RunToolchain(quiet);
  }
  if (!result.succeeded) ThrowBuildFailure(result.messages);
  Program::Image image = LoadImage(std::move(result.product), paths);
  image.warnings = std::move(warnings);
  for (Variables* variables : {&image.constant, &image.initialised, &image.zeroed}) {
    variables->place = PlaceOfVariable(job, variables->largest);
  }
  return image;
}

std::string MakeFingerprint(const CompileTarget& target) {
  // It holds the toolchain's version, and draws on the compiler and on every library.
  const Source probe{"probe.c", {{"probe.c", R"(
      #include <math.h>
      #include <newlib.h>
      #include "okk_kernel.h"
      __attribute__((constructor)) void probe(int value) {
        okk_abort(__VERSION__ " " _NEWLIB_VERSION, (char*)(int)sqrtf(1000 / value));
      })"}}};
  const ToolchainJob job = BuildJob(probe, target, {});
  std::string text = RetryHostFaults([&] { return Link(job); }).executable.code;
  text += fmt::format("{}\n{}", fmt::join(job.flags, " "), SdkFingerprint(job.sdk_files));
  text += fmt::format("{} {}", kMaxInstructions, kConstructorAllowance);
  return text;
}

}  // namespace

Program Compile(const Source& source, const CompileTarget& target, const CompileOptions& options) {
  if (!source.origin.empty() && !options.defines.empty()) {
    const Source whole = ReadSource(source.origin, options.defines);
    return Compile({whole.main, whole.files}, target, options);
  }
  CheckSource(source);
  const ToolchainJob job = BuildJob(source, target, options);
  return RetryHostFaults([&] {
    const EmulatorAhead for_constructors;
    const auto image = std::make_shared<Program::Image>(Link(job));
    image->stubs = target.calls;
    Program program(image);
    // The constructors register the kernel's functions. They may not use the device.
    Budget budget(kConstructorAllowance);
    ControlCpu cpu(program, {}, {}, budget);
    IdleBus no_device;
    cpu.Run(0, {}, no_device);
    image->entries = cpu.entries();
    return program;
  });
}

std::string ToolchainFingerprint(const CompileTarget& target) {
  static std::mutex mutex;
  static std::map<CompileTarget, std::string> known;
  const std::scoped_lock lock(mutex);
  std::string& fingerprint = known[target];
  if (fingerprint.empty()) fingerprint = MakeFingerprint(target);
  return fingerprint;
}

std::string SdkFingerprint(const std::map<std::string, std::string>& files) {
  std::string text;
  for (const auto& [name, bytes] : files) {
    const std::string meaning = name.ends_with(".a") ? bytes : WithoutLayout(bytes);
    text += fmt::format("{} {}\n{}", name, meaning.size(), meaning);
  }
  return text;
}

}  // namespace okk
