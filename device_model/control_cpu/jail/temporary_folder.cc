#include "device_model/control_cpu/jail/temporary_folder.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <cstring>

#include "base/arithmetic.h"
#include "device_model/control_cpu/process/descriptor.h"

namespace okk {

TemporaryFolder::TemporaryFolder(std::filesystem::path path) : path_(std::move(path)) {
  const std::string action =
      fmt::format("cannot create a folder in {} (TMPDIR)", path_.parent_path().string());
  CheckSystemCall(mkdir(path_.c_str(), S_IRWXU), action.c_str());
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

// Trying it, unlike asking for the free space, also meets quotas and a lack of inodes.
std::string TemporaryFolder::FindLackOfRoom(int files, int64_t bytes) const {
  for (int index = 0; index < files; ++index) {
    const std::filesystem::path probe = path_ / fmt::format("room{}", index);
    const Descriptor file(open(probe.c_str(), O_CREAT | O_WRONLY | O_CLOEXEC, S_IRUSR | S_IWUSR));
    if (const int error = file.get() < 0 ? errno : posix_fallocate(file.get(), 0, bytes)) {
      return fmt::format("compiling needs up to {} MiB in {} (TMPDIR): {}", files * bytes / kMiB,
                         path_.parent_path().string(), std::strerror(error));
    }
  }
  return "";
}

}  // namespace okk
