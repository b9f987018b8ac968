// What the host does to a compilation is never the kernel's fault, and the other way round.

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sched.h>
#include <sys/mount.h>

#include <atomic>
#include <csignal>
#include <fstream>
#include <set>
#include <thread>

#include "base/files.h"
#include "device_model/control_cpu/compiler/compile_for_test.h"
#include "device_model/host_fault.h"
#include "device_model/verdict.h"

namespace okk {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

// The loop keeps the emulator alive for long enough to be found.
constexpr char kKernel[] =
    "__attribute__((constructor)) void f(void) { for (int i = 0; i < 500000; ++i) asm(\"\"); }";

std::string OutcomeOf(const std::string& text) {
  try {
    CompileForTest(text);
    return "compiled";
  } catch (const KernelError& error) {
    return fmt::format("{}: {}", VerdictName(error.verdict()), error.what());
  } catch (const HostFault& fault) {
    return fmt::format("host: {}", fault.what());
  }
}

// Signals the first few of this process's descendants whose name starts so.
class Killer {
 public:
  Killer(std::string name, int signal, size_t most)
      : name_(std::move(name)),
        signal_(signal),
        most_(most),
        thread_([this](const std::stop_token& stop) {
          while (!stop.stop_requested()) Search(getpid());
        }) {}

  bool has_killed() const { return has_killed_; }

 private:
  void Search(pid_t parent) {
    std::ifstream children(fmt::format("/proc/{0}/task/{0}/children", parent));
    for (pid_t child = 0; children >> child;) {
      std::string name;
      std::ifstream(fmt::format("/proc/{}/comm", child)) >> name;
      if (name.starts_with(name_) && killed_.size() < most_ && killed_.insert(child).second) {
        kill(child, signal_);
        has_killed_ = true;
      }
      Search(child);
    }
  }

  std::string name_;
  int signal_;
  size_t most_;
  std::set<pid_t> killed_;
  std::atomic<bool> has_killed_ = false;
  std::jthread thread_;
};

class HostFaultsTest : public testing::Test {
 protected:
  HostFaultsTest() {
    fs::create_directory(temporary_);
    setenv("TMPDIR", temporary_.c_str(), 1);
  }

  const fs::path temporary_ = fs::path(std::getenv("TEST_TMPDIR")) / "temporary";
};

class KilledTest : public HostFaultsTest,
                   public testing::WithParamInterface<std::pair<const char*, int>> {};

// A short-lived process may get away, so both tests try until it does not.
TEST_P(KilledTest, OnceIsMadeGood) {
  const Killer killer(GetParam().first, GetParam().second, 1);
  for (int tries = 0; tries < 200 && !killer.has_killed(); ++tries) {
    ASSERT_EQ(OutcomeOf(kKernel), "compiled");
  }
  EXPECT_TRUE(killer.has_killed());
}

TEST_P(KilledTest, EveryTimeIsTheHostsFault) {
  const Killer killer(GetParam().first, GetParam().second, SIZE_MAX);
  std::string outcome = "compiled";
  for (int tries = 0; tries < 200 && outcome == "compiled"; ++tries) outcome = OutcomeOf(kKernel);
  EXPECT_THAT(outcome, AllOf(StartsWith("host: "), HasSubstr(strsignal(GetParam().second))));
  EXPECT_TRUE(fs::is_empty(temporary_));
}

INSTANTIATE_TEST_SUITE_P(EachProcess, KilledTest,
                         testing::Values(std::pair("okk-jail", SIGKILL),
                                         std::pair("arm-none-eabi", SIGKILL),
                                         std::pair("cc1", SIGKILL), std::pair("cc1", SIGHUP),
                                         std::pair("as", SIGKILL), std::pair("ld", SIGTERM),
                                         std::pair("okk-emulator", SIGKILL)));

TEST_F(HostFaultsTest, AKernelCannotForgeOne) {
  for (const char* complaint :
       {"arm-none-eabi-gcc: fatal error: Killed signal terminated program cc1",
        "arm-none-eabi-gcc: fatal error: cannot execute as",
        "ld: final link failed: No space left on device"}) {
    for (const char* form : {"#error {}\n", "#include \"{}\"\n", "#line 1 \"\\n{}\\n\"\nx\n",
                             "asm(\".print \\\"{}\\\"; .err\");"}) {
      EXPECT_THAT(OutcomeOf(fmt::format(fmt::runtime(form), complaint)),
                  AllOf(StartsWith("compile_error: "), HasSubstr(complaint)));
    }
  }
}

TEST_F(HostFaultsTest, ACompilerThatTheKernelCrashesIsNotOne) {
  EXPECT_THAT(OutcomeOf("int a = " + std::string(1'000'000, '(')),
              StartsWith("compile_error: error: the compiler crashed"));
}

TEST_F(HostFaultsTest, AKernelCannotMakeTheToolsWait) {
  for (const char* text : {"#include \"/dev/stdout\"\nx\n", "#include \"/proc/self/fd/2\"\nx\n",
                           "asm(\".include \\\"/dev/stderr\\\"; .err\");"}) {
    EXPECT_THAT(OutcomeOf(text), StartsWith("compile_error: "));
  }
}

TEST_F(HostFaultsTest, AMissingTemporaryFolderIsNamed) {
  fs::remove(temporary_);
  EXPECT_THAT(OutcomeOf(kKernel), AllOf(StartsWith("host: "), HasSubstr(temporary_.string()),
                                        HasSubstr("(TMPDIR): No such file or directory")));
}

bool EnterOwnMountNamespace() {
  const std::string user = fmt::format("0 {} 1", getuid());
  const std::string group = fmt::format("0 {} 1", getgid());
  if (unshare(CLONE_NEWUSER | CLONE_NEWNS) != 0) return false;
  WriteFile("/proc/self/setgroups", "deny");
  WriteFile("/proc/self/uid_map", user);
  WriteFile("/proc/self/gid_map", group);
  return true;
}

TEST_F(HostFaultsTest, SoIsAFullOneWhicheverToolMeetsIt) {
  if (!EnterOwnMountNamespace()) GTEST_SKIP() << "a small file system needs user namespaces";
  // The assembly, the object and the program each take about 100 KiB.
  const std::string large = "const char a[100000] = \"" + std::string(99'999, 'a') +
                            "\"; __attribute__((constructor)) void f() { asm(\"\" : : \"r\"(a)); }";
  const auto outcome_on = [&](const char* options, const std::string& text) {
    EXPECT_EQ(mount("tmpfs", temporary_.c_str(), "tmpfs", 0, options), 0);
    std::string outcome = OutcomeOf(text);
    EXPECT_EQ(umount(temporary_.c_str()), 0);
    return outcome;
  };
  for (const char* options : {"size=8k", "size=170k", "size=270k", "size=370k", "nr_inodes=11"}) {
    EXPECT_THAT(outcome_on(options, large),
                AllOf(StartsWith("host: "), HasSubstr("No space left on device")))
        << options;
  }
  EXPECT_EQ(outcome_on("size=1m", large), "compiled");
  EXPECT_THAT(outcome_on("size=1m", "x"), StartsWith("compile_error: "));
}

}  // namespace
}  // namespace okk
