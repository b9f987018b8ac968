// The jail: it receives one job, runs it in a fresh folder, cleans up, and only then answers.
//
//   grader ── channel ── jail ── socket of messages ── gcc ── cc1, as, ld
//
// Everything right of the socket is confined, and is killed as soon as the grader hangs up.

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
#include "device_model/control_cpu/jail/message_socket.h"
#include "device_model/control_cpu/jail/temporary_folder.h"
#include "device_model/control_cpu/kernel_limits.h"
#include "device_model/control_cpu/process/child_process.h"
#include "device_model/control_cpu/process/restrictions.h"

namespace okk {
namespace {

namespace fs = std::filesystem;
using Outcome = JailResult::Outcome;

constexpr int kUnconfinedStatus = 125;
constexpr int kBrokenStatus = 126;
constexpr int kLoaderFailedStatus = 127;
constexpr int kToolchainFiles = 3;  // The assembly, the object and the program.
constexpr size_t kMaxMessageBytes = 64 * kKiB;

void Confine(const JailJob& job, const fs::path& folder) {
  AllowOnlyFiles(job.readable, folder);
  // No new sockets, no signals, no tracing, and no way out of the process group.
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
    arguments.reserve(job.command.size() + 1);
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

// Returns false if the time ran out, or the grader ended, before the messages did.
bool CollectMessages(const MessageSocket& socket, pid_t command, const Channel& grader,
                     JailResult& result) {
  using std::chrono::steady_clock;
  const auto deadline = steady_clock::now() + std::chrono::seconds(kMaxCompileWallSeconds);
  std::array<pollfd, 2> events{{{socket.reader(), POLLIN}, {grader.socket().get(), POLLRDHUP}}};
  while (steady_clock::now() < deadline) {
    if (poll(events.data(), events.size(), 1000) <= 0) continue;
    if (events[1].revents) break;
    const auto [text, author] = socket.Read();
    if (text.empty()) return true;
    if (result.messages.size() < kMaxMessageBytes) result.messages += text;
    if (author == command && result.own_messages.size() < kMaxMessageBytes) {
      result.own_messages += text;
    }
  }
  return false;
}

Outcome OutcomeOf(int status) {
  if (status == 0) return Outcome::kSucceeded;
  if (status == W_EXITCODE(kUnconfinedStatus, 0)) return Outcome::kUnconfined;
  const bool never_ran =
      status == W_EXITCODE(kBrokenStatus, 0) || status == W_EXITCODE(kLoaderFailedStatus, 0);
  return never_ran || WIFSIGNALED(status) ? Outcome::kBroken : Outcome::kFailed;
}

JailResult RunJob(const JailJob& job, const Channel& grader) {
  const TemporaryFolder folder(job.folder);
  for (const auto& [path, contents] : job.files) {
    fs::create_directories((folder.path() / path).parent_path());
    WriteFile(folder.path() / path, contents);
  }
  MessageSocket socket;
  const pid_t command = CheckSystemCall(fork(), "fork");
  if (command == 0) BecomeCommand(job, folder.path(), socket.TakeWriter());
  socket.TakeWriter();
  setpgid(command, command);

  JailResult result;
  const bool finished = CollectMessages(socket, command, grader, result);
  kill(-command, SIGKILL);
  Ending ending;
  waitpid(command, &ending.status, 0);
  while (wait(nullptr) > 0) continue;  // Its orphans, which could still create files.
  result.outcome = finished ? OutcomeOf(ending.status) : Outcome::kTimedOut;
  if (result.outcome == Outcome::kBroken && ending.signal() != 0) {
    result.messages = result.own_messages + ending.Describe();
  }
  if (result.outcome == Outcome::kSucceeded || fs::exists(folder.path() / job.product)) {
    result.product = ReadFile(folder.path() / job.product);
  }
  if (result.BlamesTheDisk()) {
    result.lack_of_room = folder.FindLackOfRoom(kToolchainFiles, kMaxCompileFileBytes);
  }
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
