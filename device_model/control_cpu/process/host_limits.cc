#include "device_model/control_cpu/process/host_limits.h"

#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <string_view>

#include "device_model/control_cpu/kernel_limits.h"
#include "device_model/host_fault.h"

namespace okk {
namespace {

constexpr int kLeastOpenFiles = 32;  // The linker alone keeps ten open.

void RequireLimit(int resource, rlim_t least, char option, std::string_view what) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur >= least) return;
  throw HostFault(fmt::format("'ulimit -{}' allows only {} {}, and grading needs {}", option,
                              limit.rlim_cur, what, least));
}

}  // namespace

void CheckHostLimits() {
  RequireLimit(RLIMIT_NOFILE, kLeastOpenFiles, 'n', "open files");
  RequireLimit(RLIMIT_FSIZE, kMaxCompileFileBytes, 'f', "bytes in a file");
  RequireLimit(RLIMIT_AS, kMaxCompileMemoryBytes, 'v', "bytes of address space");
  RequireLimit(RLIMIT_CPU, std::max(kMaxCompileCpuSeconds, kEmulatorLifeCpuSeconds) + 1, 't',
               "seconds of CPU time");
}

}  // namespace okk
