#include "grader/run_grader.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "device_model/host/files.h"

namespace okk {
namespace {

std::string TakeContents(int descriptor) {
  std::string contents =
      ReadFile(std::filesystem::path("/proc/self/fd") / std::to_string(descriptor));
  close(descriptor);
  return contents;
}

}  // namespace

GraderRun RunGrader(const std::vector<std::string>& arguments,
                    const std::vector<std::string>& environment) {
  // The grader's data files are among this program's runfiles.
  const std::string runfiles = ResourcePath("grader").parent_path().parent_path();
  std::vector<std::string> words = {"env", std::string("TEST_SRCDIR=").append(runfiles)};
  words.insert(words.end(), environment.begin(), environment.end());
  words.push_back(ResourcePath("grader/grader"));
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<char*> pointers(words.size() + 1);
  for (size_t index = 0; index < words.size(); ++index) pointers[index] = words[index].data();

  const int out = memfd_create("out", MFD_CLOEXEC);
  const int err = memfd_create("err", MFD_CLOEXEC);
  // A child of posix_spawn would start with this process's peak memory as its own.
  const pid_t child = fork();
  if (child == 0) {
    dup2(out, STDOUT_FILENO);
    dup2(err, STDERR_FILENO);
    execvp(pointers[0], pointers.data());
    _exit(127);
  }
  int status = 0;
  rusage usage = {};
  if (child < 0 || wait4(child, &status, 0, &usage) < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot run the grader");
  }
  return {
      .status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status),
      .out = TakeContents(out),
      .err = TakeContents(err),
      .cpu_seconds = usage.ru_utime.tv_sec + usage.ru_stime.tv_sec +
                     (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6,
      .peak_bytes = usage.ru_maxrss * kKiB,
  };
}

}  // namespace okk
