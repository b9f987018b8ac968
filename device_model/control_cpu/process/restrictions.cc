#include "device_model/control_cpu/process/restrictions.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <memory>
#include <sstream>

#include "base/arithmetic.h"
#include "device_model/control_cpu/process/descriptor.h"

namespace okk {
namespace {

constexpr uint64_t kAllFileRights =
    2 * LANDLOCK_ACCESS_FS_MAKE_SYM - 1;  // Of Landlock's version 1.
constexpr uint64_t kReadRights = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE;
constexpr uint64_t kWriteRights = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE |
                                  LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_REMOVE_FILE;

constexpr int64_t kComputingAddressSpace = 2 * kGiB;  // Unicorn reserves half of it for its cache.

void GrantRights(const Descriptor& ruleset, const std::string& path, uint64_t rights) {
  const Descriptor file(open(path.c_str(), O_PATH | O_CLOEXEC));
  if (file.get() < 0) return;
  const landlock_path_beneath_attr rule{rights, file.get()};
  CheckSystemCall(
      syscall(SYS_landlock_add_rule, ruleset.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0),
      "Landlock");
}

void CheckSeccomp(int result) {
  if (result < 0) throw std::system_error(-result, std::generic_category(), "seccomp");
}

Descriptor NewRuleset() {
  const landlock_ruleset_attr handled{kAllFileRights};
  return Descriptor(CheckSystemCall(
      syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0), "Landlock"));
}

void Enforce(const Descriptor& ruleset) {
  CheckSystemCall(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "prctl");
  CheckSystemCall(syscall(SYS_landlock_restrict_self, ruleset.get(), 0), "Landlock");
}

// A call that has conditions must meet one of them.
void LoadFilter(std::string_view names, std::multimap<int, scmp_arg_cmp> conditions) {
  // prlimit takes a process, which must be this one.
  if (!conditions.contains(SYS_prlimit64)) conditions.insert({SYS_prlimit64, {0, SCMP_CMP_EQ, 0}});
  const std::unique_ptr<void, void (*)(void*)> filter(seccomp_init(SCMP_ACT_ERRNO(ENOSYS)),
                                                      seccomp_release);
  std::istringstream list{std::string(names)};
  for (std::string name; list >> name;) {
    const int number = seccomp_syscall_resolve_name(name.c_str());
    if (number < 0) continue;
    auto [next, end] = conditions.equal_range(number);
    if (next == end) CheckSeccomp(seccomp_rule_add(filter.get(), SCMP_ACT_ALLOW, number, 0));
    for (; next != end; ++next)
      CheckSeccomp(seccomp_rule_add_array(filter.get(), SCMP_ACT_ALLOW, number, 1, &next->second));
  }
  CheckSeccomp(seccomp_load(filter.get()));
}

}  // namespace

void LimitResource(int resource, int64_t limit) {
  rlimit limits{};
  CheckSystemCall(getrlimit(resource, &limits), "getrlimit");
  // With a second to spare, running out of time raises SIGXCPU, which names the cause.
  limits.rlim_max = std::min<rlim_t>(limits.rlim_max, limit + (resource == RLIMIT_CPU));
  limits.rlim_cur = std::min<rlim_t>(limits.rlim_cur, limit);
  CheckSystemCall(setrlimit(resource, &limits), "setrlimit");
}

void AllowOnlySystemCalls(std::string_view names) { LoadFilter(names, {}); }

void AllowOnlyComputing(int cpu_seconds) {
  LimitResource(RLIMIT_CORE, 0);
  LimitResource(RLIMIT_CPU, cpu_seconds);
  // AddressSanitizer has already reserved terabytes.
  if (!dlsym(RTLD_DEFAULT, "__asan_init")) LimitResource(RLIMIT_AS, kComputingAddressSpace);
  AllowOnlySystemCalls(
      "brk clock_gettime close exit_group futex madvise mmap mprotect mremap munmap poll ppoll "
      "recvfrom restart_syscall rt_sigprocmask sendto sigaltstack");
  close(STDERR_FILENO);
}

void AllowOnlyFiles(const std::vector<std::string>& readable, const std::string& writable) {
  const Descriptor ruleset = NewRuleset();
  for (const std::string& path : readable) GrantRights(ruleset, path, kReadRights);
  GrantRights(ruleset, writable, kWriteRights);
  Enforce(ruleset);
}

void AllowOnlyReading(const std::vector<std::string>& readable, std::string_view system_calls) {
  const Descriptor ruleset = NewRuleset();
  for (const std::string& path : readable) {
    std::error_code unreachable;
    const bool is_folder = std::filesystem::is_directory(path, unreachable);
    GrantRights(ruleset, path, kReadRights | (is_folder ? LANDLOCK_ACCESS_FS_READ_DIR : 0));
  }
  Enforce(ruleset);
  // Version 1 of Landlock lets a reader empty a file. Limits can be read, and not set.
  LoadFilter(system_calls, {{SYS_openat, {2, SCMP_CMP_MASKED_EQ, O_TRUNC, 0}},
                            {SYS_prlimit64, {2, SCMP_CMP_EQ, 0}},
                            {SYS_ioctl, {1, SCMP_CMP_EQ, FIOCLEX}},
                            {SYS_fcntl, {1, SCMP_CMP_LE, F_GETFL}},
                            {SYS_fcntl, {1, SCMP_CMP_EQ, F_DUPFD_CLOEXEC}}});
}

}  // namespace okk
