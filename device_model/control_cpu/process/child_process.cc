#include "device_model/control_cpu/process/child_process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>
#include <cstdio>
#include <ctime>

#include "device_model/control_cpu/process/host_limits.h"
#include "device_model/host_fault.h"

namespace okk {
namespace {

constexpr int kChildMemory = STDIN_FILENO;
constexpr int kChildSocket = STDOUT_FILENO;

pid_t Spawn(const std::filesystem::path& executable, const Descriptor& memory,
            const Descriptor& socket) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, memory.get(), kChildMemory);
  posix_spawn_file_actions_adddup2(&files, socket.get(), kChildSocket);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  std::string name = executable;
  const std::array<char*, 2> arguments{name.data(), nullptr};
  pid_t id = 0;
  const int error =
      posix_spawn(&id, name.c_str(), &files, &attributes, arguments.data(), &arguments.back());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error) throw std::system_error(error, std::generic_category(), "posix_spawn");
  return id;
}

}  // namespace

ChildProcess::ChildProcess(const std::filesystem::path& executable) try {
  CheckHostLimits();
  const Descriptor memory(CheckSystemCall(memfd_create("okk-ring", MFD_CLOEXEC), "memfd_create"));
  CheckSystemCall(ftruncate(memory.get(), sizeof(Channel::Rings)), "ftruncate");
  std::array<int, 2> ends;
  CheckSystemCall(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "socketpair");
  const Descriptor childs_end(ends[1]);
  channel_.emplace(Channel::Side::kParent, memory, Descriptor(ends[0]));
  id_ = Spawn(executable, memory, childs_end);
} catch (const std::system_error& error) {
  throw HostFault("cannot start " + executable.filename().string() + ": " + error.what());
}

// Killing it would hide whether somebody else had. A process that is dying ignores SIGSTOP.
std::optional<Ending> ChildProcess::FindEnding() {
  int status = 0;
  rusage usage{};
  if (id_ == 0 || kill(id_, SIGSTOP) != 0 ||
      TEMP_FAILURE_RETRY(wait4(id_, &status, WUNTRACED, &usage)) < 0 || WIFSTOPPED(status)) {
    return std::nullopt;
  }
  id_ = 0;
  const auto seconds = [](const timeval& time) { return time.tv_sec + time.tv_usec / 1e6; };
  return Ending{status, seconds(usage.ru_utime) + seconds(usage.ru_stime)};
}

std::optional<double> ChildProcess::CpuSeconds() const {
  clockid_t clock = 0;
  timespec time{};
  if (id_ == 0 || clock_getcpuclockid(id_, &clock) != 0 || clock_gettime(clock, &time) != 0) {
    return std::nullopt;
  }
  return time.tv_sec + time.tv_nsec / 1e9;
}

void ChildProcess::Stop() {
  // It is no child of a forked copy of this process, nor once the program around us has reaped it.
  if (const pid_t id = std::exchange(id_, 0); id != 0 && waitpid(id, nullptr, WNOHANG) == 0) {
    kill(id, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(id, nullptr, 0));
  }
}

Channel ConnectToParent() {
  return {Channel::Side::kChild, Descriptor(kChildMemory), Descriptor(kChildSocket)};
}

void ServeParent(void (*serve)()) {
  try {
    serve();
  } catch (const ChannelError&) {
    _exit(EXIT_SUCCESS);  // Nobody is left to tell.
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s: %s\n", program_invocation_short_name, error.what());
    _exit(EXIT_FAILURE);
  }
  _exit(EXIT_SUCCESS);
}

}  // namespace okk
