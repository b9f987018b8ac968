#include "grader/bindings/bmlib/kernel_files.h"

#include <fmt/format.h>

#include <boost/algorithm/string/split.hpp>
#include <set>

#include "base/usage_error.h"

namespace okk::bmlib {

namespace fs = std::filesystem;

KernelFiles::KernelFiles(std::string_view list) {
  std::vector<std::string> items;
  boost::split(items, list, [](char letter) { return letter == ':'; });
  for (const std::string& item : items) {
    if (item.empty()) continue;
    const fs::path path = fs::absolute(item);  // The program may change its directory.
    std::error_code reported_when_read;
    if (!fs::is_directory(path, reported_when_read)) {
      files_.push_back(path);
      continue;
    }
    const std::set<fs::path> by_name(fs::directory_iterator(path), fs::directory_iterator{});
    for (const fs::path& file : by_name) {
      if (file.extension() == ".c" && !file.filename().string().starts_with('.')) {
        files_.push_back(file);
      }
    }
  }
}

KernelFunction KernelFiles::Find(const std::string& name) {
  if (files_.empty()) {
    throw UsageError(
        fmt::format("OKK_KERNELS lists no source file; set it to the one that registers {}", name));
  }
  const std::lock_guard lock(mutex_);
  for (size_t index = 0; index < files_.size(); ++index) {
    if (index == modules_.size()) {
      const fs::path& file = files_[index];
      modules_.push_back(
          CompileModule({file.filename(), ReadSource(file)}, {.device = kDeviceName}));
    }
    if (modules_[index].program.entries().contains(name)) return modules_[index].Find(name);
  }
  std::set<std::string> registered;
  for (const KernelModule& module : modules_) {
    for (const auto& entry : module.program.entries()) registered.insert(entry.first);
  }
  throw UsageError(fmt::format("the files in OKK_KERNELS register {}, and no {}",
                               fmt::join(registered, ", "), name));
}

}  // namespace okk::bmlib
