// The jail: it receives one job, runs it in a fresh folder, cleans up, and only then answers.
//
//   grader ── channel ── jail ── pipe of messages ── gcc ─┬─ cc1, as
//                                                         └─ collect2, ld
//
// Everything right of the pipe is confined, and is killed as soon as the grader hangs up.

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <filesystem>

#include "base/files.h"
#include "device_model/control_cpu/jail/job.h"
#include "device_model/control_cpu/kernel_limits.h"
#include "device_model/control_cpu/process/child_process.h"
#include "device_model/control_cpu/process/restrictions.h"

namespace okk {
namespace {

namespace fs = std::filesystem;
using Outcome = JailResult::Outcome;

constexpr int kUnconfinedStatus = 125;
constexpr int kBrokenStatus = 126;
constexpr size_t kMaxMessageBytes = 64 * kKiB;

class TemporaryFolder {
 public:
  explicit TemporaryFolder(const fs::path& root) : path_(root / "okk-XXXXXX") {
    if (!mkdtemp(path_.data())) CheckSystemCall(-1, ("cannot create " + path_).c_str());
  }
  ~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  fs::path path() const { return path_; }

 private:
  std::string path_;
};

void Confine(const JailJob& job, const fs::path& folder) {
  AllowOnlyFiles(job.readable, folder);
  // No sockets, no signals, no tracing, and no way out of the process group.
  constexpr std::string_view kCompilersCalls =
      "access arch_prctl brk clone close dup dup2 dup3 execve exit exit_group faccessat faccessat2 "
      "fcntl fstat futex getcwd getpid getrandom getrusage lseek madvise mmap mprotect mremap "
      "munmap newfstatat openat pipe2 pread64 prlimit64 read readlink readlinkat rt_sigaction "
      "rt_sigprocmask rt_sigreturn set_robust_list set_tid_address sysinfo unlink unlinkat vfork "
      "wait4 write writev";
  AllowOnlySystemCalls(kCompilersCalls);
}

[[noreturn]] void BecomeCommand(JailJob job, const fs::path& folder, const Descriptor& messages) {
  int failure_status = kBrokenStatus;
  try {
    setpgid(0, 0);
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(messages.get(), STDOUT_FILENO);
    dup2(messages.get(), STDERR_FILENO);
    fs::current_path(folder / job.working_directory);
    std::vector<char*> arguments;
    for (std::string& argument : job.command) arguments.push_back(argument.data());
    arguments.push_back(nullptr);
    std::string temporary = "TMPDIR=" + folder.string();
    const std::array<char*, 2> environment{temporary.data(), nullptr};

    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    LimitResource(RLIMIT_CORE, 0);
    LimitResource(RLIMIT_CPU, kMaxCompileCpuSeconds);
    LimitResource(RLIMIT_FSIZE, kMaxCompileFileBytes);
    try {
      Confine(job, folder);
    } catch (const std::system_error&) {
      if (job.require_confinement) {
        failure_status = kUnconfinedStatus;
        throw;
      }
    }
    LimitResource(RLIMIT_AS, kMaxCompileMemoryBytes);
    CheckSystemCall(execve(arguments[0], arguments.data(), environment.data()), arguments[0]);
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
  }
  _exit(failure_status);
}

// Returns false if the time ran out, or the grader ended, before the pipe did.
bool CollectMessages(const Descriptor& pipe, const Channel& grader, std::string& messages) {
  using std::chrono::steady_clock;
  const auto deadline = steady_clock::now() + std::chrono::seconds(kMaxCompileWallSeconds);
  std::array<pollfd, 2> events{{{pipe.get(), POLLIN}, {grader.socket().get(), POLLRDHUP}}};
  while (steady_clock::now() < deadline) {
    if (poll(events.data(), events.size(), 1000) <= 0) continue;
    if (events[1].revents) break;
    std::array<char, 4 * kKiB> block;
    const ssize_t count = read(pipe.get(), block.data(), block.size());
    if (count <= 0) return true;
    if (messages.size() < kMaxMessageBytes) messages.append(block.data(), count);
  }
  return false;
}

Outcome OutcomeOf(int status) {
  if (status == 0) return Outcome::kSucceeded;
  if (status == W_EXITCODE(kUnconfinedStatus, 0)) return Outcome::kUnconfined;
  return status == W_EXITCODE(kBrokenStatus, 0) ? Outcome::kBroken : Outcome::kFailed;
}

JailResult RunJob(const JailJob& job, const Channel& grader) {
  const TemporaryFolder folder(job.temporary_root);
  for (const auto& [path, contents] : job.files) {
    fs::create_directories((folder.path() / path).parent_path());
    WriteFile(folder.path() / path, contents);
  }
  std::array<int, 2> ends;
  CheckSystemCall(pipe2(ends.data(), O_CLOEXEC), "pipe");
  const Descriptor pipe(ends[0]);
  const pid_t command = CheckSystemCall(fork(), "fork");
  if (command == 0) BecomeCommand(job, folder.path(), Descriptor(ends[1]));
  close(ends[1]);
  setpgid(command, command);

  JailResult result;
  const bool finished = CollectMessages(pipe, grader, result.messages);
  kill(-command, SIGKILL);
  int status = 0;
  waitpid(command, &status, 0);
  while (wait(nullptr) > 0) continue;  // Its orphans, which could still create files.
  result.outcome = finished ? OutcomeOf(status) : Outcome::kTimedOut;
  if (result.outcome == Outcome::kSucceeded) result.product = ReadFile(folder.path() / job.product);
  return result;
}

void ServeJob() {
  // A signal meant for the grader must not cut the cleaning short.
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, nullptr);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  Channel grader = ConnectToParent();
  const JailJob job = ReceiveJailJob(grader);
  JailResult result;
  try {
    result = RunJob(job, grader);
  } catch (const std::exception& error) {
    result.messages = error.what();
  }
  Send(grader, result);
}

}  // namespace
}  // namespace okk

int main() { okk::ServeParent(okk::ServeJob); }
