#include "device_model/control_cpu/compiler.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/files.h"
#include "base/usage_error.h"
#include "device_model/control_cpu/build_failure.h"
#include "device_model/control_cpu/idle_bus.h"
#include "device_model/control_cpu/image.h"
#include "device_model/control_cpu/jail/job.h"
#include "device_model/control_cpu/kernel_limits.h"
#include "device_model/control_cpu/process/child_process.h"
#include "device_model/control_cpu/toolchain.h"

namespace okk {
namespace {

constexpr std::string_view kSourceFolder = "okk_source";

constexpr std::array kCompileFlags{
    "-xc", "-pipe", "-dumpbase", "kernel", "-iquote.", "-I../okk_api", "-w", "-fmax-errors=5",
    // The same source must give the same program on any day.
    "-D__DATE__=\"Jan  1 1970\"", "-D__TIME__=\"00:00:00\"", "-D__TIMESTAMP__=__DATE__"};

constexpr std::array kLinkFlags{"-o../kernel.elf",
                                "-fno-use-linker-plugin",
                                "-nostdlib",
                                "-L../okk_api",
                                "-T../okk_api/kernel.ld",
                                "-Wl,--gc-sections,--nmagic,--no-enum-size-warning",
                                "-Wl,--start-group,-lokk,-lm,-lc,-lgcc,--end-group"};

std::string StubScript(const std::vector<std::string>& device_calls) {
  std::vector<std::string> names(kBuiltinNames.begin(), kBuiltinNames.end());
  names.insert(names.end(), device_calls.begin(), device_calls.end());
  std::string script;
  for (const std::string& name : names) {
    script += fmt::format("PROVIDE({} = .); LONG(0xE12FFF1E);\n", name);
  }
  return script;
}

JailJob BuildJob(const Source& source, const CompileOptions& options) {
  const Toolchain& toolchain = InstalledToolchain();
  JailJob job{.temporary_root = std::filesystem::absolute(std::filesystem::temp_directory_path()),
              .working_directory = std::string(kSourceFolder),
              .product = "kernel.elf",
              .command = toolchain.command,
              .readable = toolchain.readable,
              .require_confinement = options.require_confinement};
  for (const auto& [name, contents] : toolchain.api_files) job.files["okk_api/" + name] = contents;
  for (const auto& [path, text] : source.files) {
    job.files[fmt::format("{}/{}", kSourceFolder, path)] = CleanSourceText(text);
  }
  job.files["okk_api/stubs.ld"] = StubScript(options.device_calls);
  job.files["okk_api/target.ld"] =
      fmt::format("okk_code_start = {:#x}; okk_ram_start = {:#x}; okk_heap_end = {:#x};\n",
                  kCodeRegion.start, kRamRegion.start, kRamRegion.end());
  job.command.insert(job.command.end(), kCompileFlags.begin(), kCompileFlags.end());
  for (const std::string& define : options.defines) job.command.push_back("-D" + define);
  const bool looks_like_option = source.main.starts_with('-') || source.main.starts_with('@');
  job.command.push_back(looks_like_option ? "./" + source.main : source.main);
  job.command.insert(job.command.end(), kLinkFlags.begin(), kLinkFlags.end());
  return job;
}

// Returns the job's product.
std::string RunInJail(const JailJob& job) {
  ChildProcess jail(ResourcePath("device_model/control_cpu/jail/okk-jail"));
  Send(jail.channel(), job);
  JailResult result = ReceiveJailResult(jail.channel());
  switch (result.outcome) {
    case JailResult::Outcome::kSucceeded:
      return std::move(result.product);
    case JailResult::Outcome::kFailed:
      throw ExplainBuildFailure(result.messages, kSourceFolder);
    case JailResult::Outcome::kTimedOut:
      throw KernelError(Verdict::kLimitExceeded,
                        fmt::format("compiling took more than {} s", kMaxCompileWallSeconds));
    case JailResult::Outcome::kUnconfined:
      throw UsageError(fmt::format(
          "a ranked run must confine the compiler, and this machine cannot ({}); it needs Linux "
          "5.13 or later with Landlock and seccomp enabled",
          result.messages));
    default:
      throw std::runtime_error("cannot run the compiler: " + result.messages);
  }
}

// The toolchain's version, and a hash of a program that draws on the compiler and every library.
std::string BuildProbe() {
  const Source probe{"probe.c", {{"probe.c", R"(
      #include <math.h>
      #include <newlib.h>
      #include "okk_kernel.h"
      __attribute__((constructor)) void probe(int value) {
        okk_abort(__VERSION__ " " _NEWLIB_VERSION, (char*)(int)sqrtf(1000 / value));
      })"}}};
  return LoadImage(RunInJail(BuildJob(probe, {})), {}).executable.code;
}

}  // namespace

Program Compile(const Source& source, const CompileOptions& options) {
  CheckSource(source);
  std::set<std::string> paths;
  for (const auto& file : source.files) paths.insert(file.first);
  const auto image =
      std::make_shared<Program::Image>(LoadImage(RunInJail(BuildJob(source, options)), paths));
  image->stubs = options.device_calls;
  Program program(image);
  // Constructors run before the problem, and so the device, is known.
  ControlCpu cpu(program, {}, {});
  IdleBus no_device;
  cpu.Run(0, {}, no_device);
  image->entries = cpu.entries();
  return program;
}

std::string ToolchainFingerprint() {
  static const std::string fingerprint = [] {
    std::string text = BuildProbe();
    const Toolchain& toolchain = InstalledToolchain();
    for (const std::string& flag : std::span(toolchain.command).subspan(1)) text += flag;
    for (const auto& [name, contents] : toolchain.api_files) text += name + contents;
    text += fmt::format("{} {} {} {}", kMaxInstructions, kMaxStoredWords, kMaxPostedRequests,
                        kMaxRoundTrips);
    return fmt::format("{:016x}", std::hash<std::string>()(text));
  }();
  return fingerprint;
}

}  // namespace okk
