// Confines itself, and becomes Python running worker.py. It can then read Python's own libraries,
// and nothing else. It cannot write a file, open a connection, or start or signal a process.

#include <fcntl.h>
#include <sys/resource.h>

#include <array>
#include <cstdio>
#include <filesystem>

#include "base/arithmetic.h"
#include "device_model/control_cpu/process/descriptor.h"
#include "device_model/control_cpu/process/restrictions.h"
#include "testcases/framework/python/python_limits.h"

namespace okk {
namespace {

namespace fs = std::filesystem;

constexpr int kWorkersSocket = 3;

// One byte at a time, because what follows is Python's to read.
std::string ReceiveWord() {
  std::string word;
  for (char letter = 0; read(kWorkersSocket, &letter, 1) == 1 && letter != '\0';) word += letter;
  return word;
}

void ConfinePython(const fs::path& python, const fs::path& worker) {
  std::vector<std::string> readable = {
      "/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache", python, worker.parent_path()};
  // A virtual environment has libraries beside the link, and beside what it leads to.
  for (const fs::path& program : {python, fs::canonical(python)}) {
    for (const char* name : {"lib", "lib64", "pyvenv.cfg"})
      readable.push_back(program.parent_path().parent_path() / name);
  }
  AllowOnlyReading(
      readable,
      "access arch_prctl brk clock_gettime close dup dup2 dup3 execve exit exit_group faccessat "
      "faccessat2 fcntl fstat futex getcwd getdents64 getegid geteuid getgid getpid getrandom "
      "getsockname gettid getuid ioctl lseek lstat madvise mbind mmap mprotect mremap munmap "
      "newfstatat "
      "openat pread64 prlimit64 pwrite64 read readlink readlinkat recvfrom recvmsg rt_sigaction "
      "rt_sigprocmask rt_sigreturn sched_getaffinity sendto set_robust_list set_tid_address "
      "setitimer sigaltstack stat statx sysinfo uname write");
}

void BecomePython() {
  std::string python = ReceiveWord();
  std::string worker = fs::canonical(ReceiveWord());
  const bool is_trusted = ReceiveWord() == "trusted";
  CheckSystemCall(access(python.c_str(), X_OK), python.c_str());
  const int nothing = CheckSystemCall(open("/dev/null", O_RDWR | O_CLOEXEC), "/dev/null");
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(nothing, stream);
  fs::current_path("/");
  LimitResource(RLIMIT_CORE, 0);
  LimitResource(RLIMIT_CPU, kPythonLifeCpuSeconds);
  LimitResource(RLIMIT_FSIZE, kMaxPythonMemoryBytes);
  LimitResource(RLIMIT_AS, kMaxPythonMemoryBytes);
  try {
    ConfinePython(python, worker);
  } catch (const std::system_error& error) {
    if (!is_trusted) {
      throw std::runtime_error(
          std::string("it must be confined, which needs Linux 5.13 or later with Landlock and "
                      "seccomp enabled: ") +
          error.what());
    }
  }
  execle(python.c_str(), python.c_str(), "-s", "-B", worker.c_str(), nullptr,
         std::array<const char*, 6>{"OPENBLAS_NUM_THREADS=1", "OMP_NUM_THREADS=1",
                                    "PYTHONHASHSEED=0", "PYTHONUTF8=1", "HOME=/", nullptr}
             .data());
  CheckSystemCall(-1, python.c_str());
}

}  // namespace
}  // namespace okk

int main() {
  dup2(STDOUT_FILENO, okk::kWorkersSocket);
  try {
    okk::BecomePython();
  } catch (const std::exception& error) {
    dprintf(okk::kWorkersSocket, "%s\n", error.what());
  }
  return 1;
}
