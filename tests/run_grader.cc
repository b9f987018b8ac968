#include "tests/run_grader.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

#include "base/files.h"

namespace okk {
namespace {

std::string ContentsOf(int descriptor) {
  return ReadFile(std::filesystem::path("/proc/self/fd") / std::to_string(descriptor));
}

}  // namespace

GraderProcess::GraderProcess(const std::vector<std::string>& arguments,
                             const std::vector<std::string>& environment)
    : out_(memfd_create("out", MFD_CLOEXEC)), err_(memfd_create("err", MFD_CLOEXEC)) {
  // The grader's data files are among this program's runfiles.
  const std::string runfiles = ResourcePath("grader").parent_path().parent_path();
  std::vector<std::string> words = {"env", std::string("TEST_SRCDIR=").append(runfiles)};
  words.insert(words.end(), environment.begin(), environment.end());
  words.push_back(ResourcePath("grader/grader"));
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<char*> pointers(words.size() + 1);
  for (size_t index = 0; index < words.size(); ++index) pointers[index] = words[index].data();

  // A child of posix_spawn would start with this process's peak memory as its own.
  id_ = fork();
  if (id_ < 0) throw std::system_error(errno, std::generic_category(), "cannot run the grader");
  if (id_ == 0) {
    dup2(out_, STDOUT_FILENO);
    dup2(err_, STDERR_FILENO);
    execvp(pointers[0], pointers.data());
    _exit(127);
  }
}

GraderProcess::~GraderProcess() {
  if (id_ != 0) {
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
  }
  close(out_);
  close(err_);
}

std::string GraderProcess::Output() const { return ContentsOf(out_); }
std::string GraderProcess::Errors() const { return ContentsOf(err_); }

GraderRun GraderProcess::Wait() {
  int status = 0;
  rusage usage = {};
  if (wait4(std::exchange(id_, 0), &status, 0, &usage) < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot wait for the grader");
  }
  return {
      .status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status),
      .out = Output(),
      .err = Errors(),
      .cpu_seconds = usage.ru_utime.tv_sec + usage.ru_stime.tv_sec +
                     (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6,
      .peak_bytes = usage.ru_maxrss * kKiB,
  };
}

GraderRun RunGrader(const std::vector<std::string>& arguments,
                    const std::vector<std::string>& environment) {
  return GraderProcess(arguments, environment).Wait();
}

}  // namespace okk
