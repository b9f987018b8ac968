#include "device_model/control_cpu/toolchain/toolchain.h"

#include <fmt/core.h>

#include <csignal>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <random>

#include "base/files.h"
#include "base/usage_error.h"
#include "device_model/control_cpu/jail/job.h"
#include "device_model/control_cpu/kernel_limits.h"
#include "device_model/control_cpu/process/child_process.h"
#include "device_model/control_cpu/toolchain/installation.h"
#include "device_model/host_fault.h"
#include "device_model/verdict.h"

namespace okk {
namespace {

namespace fs = std::filesystem;
using Outcome = JailResult::Outcome;

// -pipe is left out, because a kernel could wait for ever by including the pipe.
constexpr std::array kCommonFlags{"-xc", "-dumpbase", "kernel", "-iquote.", "-I../okk_api",
                                  "-pass-exit-codes", "-specs=../specs",
                                  // From version 14, gcc would refuse implicit declarations and
                                  // loose pointer types, which the vendor's compiler accepts.
                                  "-fpermissive",
                                  // The same source must give the same program on any day.
                                  "-Wno-builtin-macro-redefined", "-D__DATE__=\"Jan  1 1970\"",
                                  "-D__TIME__=\"00:00:00\"", "-D__TIMESTAMP__=__DATE__"};

// Without collect2 in between, gcc itself sees how each of its tools ended.
constexpr std::string_view kSpecs = "*linker:\nld\n\n";

fs::path FreshFolderName() {
  const char* root = std::getenv("TMPDIR");
  std::random_device random;
  return fs::absolute(root && *root ? root : "/tmp") /
         fmt::format("okk-{:08x}{:08x}", random(), random());
}

JailJob MakeJailJob(const ToolchainJob& job) {
  const Installation& toolchain = InstalledToolchain();
  JailJob jailed{.folder = FreshFolderName(),
                 .files = {{"specs", std::string(kSpecs)}},
                 .working_directory = std::string(kSourceFolder),
                 .product = fs::path(kProductPath).filename(),
                 .command = {toolchain.compiler},
                 .readable = toolchain.readable,
                 .require_confinement = job.require_confinement};
  for (const auto& [name, bytes] : job.sdk_files) jailed.files["okk_api/" + name] = bytes;
  for (const auto& [path, text] : job.source_files) {
    jailed.files[fmt::format("{}/{}", kSourceFolder, path)] = text;
  }
  std::vector<std::string>& command = jailed.command;
  command.insert(command.end(), kCommonFlags.begin(), kCommonFlags.end());
  for (const std::string& define : job.defines) command.push_back("-D" + define);
  const bool looks_like_option = job.main.starts_with('-') || job.main.starts_with('@');
  command.push_back(looks_like_option ? "./" + job.main : job.main);
  command.insert(command.end(), job.flags.begin(), job.flags.end());
  return jailed;
}

void RemoveAbandonedFolder(const fs::path& folder) {
  // The jail's orphans may add a file meanwhile, but they make only three.
  for (int attempt = 0; attempt < 4; ++attempt) {
    std::error_code failure;
    fs::remove_all(folder, failure);
    if (!failure) return;
  }
}

JailResult RunInJail(const JailJob& job) {
  ChildProcess jail(ResourcePath("device_model/control_cpu/jail/okk-jail"));
  try {
    Send(jail.channel(), job);
    return ReceiveJailResult(jail.channel());
  } catch (const ChannelError& error) {
    const std::optional<Ending> ending = jail.FindEnding();
    jail.Stop();
    RemoveAbandonedFolder(job.folder);
    throw HostFault(
        fmt::format("the compiler's jail failed: {}", ending ? ending->Describe() : error.what()));
  }
}

// A kernel can make the tools print anything, but not gcc itself, which only starts them.
void CheckForLostTools(std::string_view own_messages) {
  const auto says = [&](std::string_view text) { return own_messages.find(text) != text.npos; };
  bool is_lost = says("signal terminated program") || says("cannot execute");
  for (int signal = 1; signal < SIGRTMIN; ++signal) {
    if (IsSelfInflicted(signal) && says(fmt::format("{} signal terminated", sigdescr_np(signal)))) {
      is_lost = false;
    }
  }
  if (!is_lost) return;
  throw HostFault(
      fmt::format("compiling was cut short: {}", own_messages.substr(0, own_messages.find('\n'))));
}

// Before version 14, gcc opens every run by saying that -fpermissive is not for C.
std::string WithoutOpeningRemark(std::string messages) {
  if (messages.starts_with("cc1: warning: command-line option '-fpermissive'")) {
    messages.erase(0, messages.find('\n') + 1);
  }
  return messages;
}

}  // namespace

ToolchainResult RunToolchain(const ToolchainJob& job) {
  const JailJob jailed = MakeJailJob(job);
  JailResult result = RunInJail(jailed);
  // The disk may have been full for a moment. If it has room twice, the complaint is forged.
  if (result.BlamesTheDisk() && result.lack_of_room.empty()) result = RunInJail(jailed);
  if (!result.lack_of_room.empty()) throw HostFault(result.lack_of_room);

  switch (result.outcome) {
    case Outcome::kSucceeded:
    case Outcome::kFailed:
      CheckForLostTools(result.own_messages);
      return {result.outcome == Outcome::kSucceeded,
              WithoutOpeningRemark(std::move(result.messages)), std::move(result.product)};
    case Outcome::kTimedOut:
      throw KernelError(Verdict::kLimitExceeded,
                        fmt::format("compiling took more than {} s", kMaxCompileWallSeconds));
    case Outcome::kUnconfined:
      throw UsageError(fmt::format(
          "a ranked run must confine the compiler, and this machine cannot ({}); it needs Linux "
          "5.13 or later with Landlock and seccomp enabled",
          result.messages));
    default:
      throw HostFault("cannot run the compiler: " + result.messages);
  }
}

}  // namespace okk
