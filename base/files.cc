#include "base/files.h"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "base/usage_error.h"

namespace okk {
namespace {

namespace fs = std::filesystem;
using File = std::unique_ptr<FILE, int (*)(FILE*)>;

[[noreturn]] void ThrowFileError(std::string_view action, const fs::path& path) {
  throw UsageError(fmt::format("cannot {} {}: {}", action, path.string(), std::strerror(errno)));
}

fs::path FindResourceRoot() {
  const fs::path program = fs::read_symlink("/proc/self/exe");
  const fs::path installed = program.parent_path().parent_path() / "lib/okk-grader";
  const char* test_runfiles = std::getenv("TEST_SRCDIR");
  const fs::path runfiles = test_runfiles ? test_runfiles : program.string() + ".runfiles";
  // Bazel names this repository "okk" under WORKSPACE, and "_main" or "okk+" as a module.
  for (const fs::path& root :
       {installed, runfiles / "okk", runfiles / "okk+", runfiles / "_main"}) {
    if (fs::is_directory(root)) return root;
  }
  throw std::runtime_error(fmt::format("the grader's data files are in neither {} nor {}",
                                       installed.string(), runfiles.string()));
}

}  // namespace

std::string ReadFile(const fs::path& path, int64_t max_bytes) {
  const File file(std::fopen(path.c_str(), "rbe"), std::fclose);
  if (!file) ThrowFileError("read", path);
  std::string contents;
  std::array<char, 64 * kKiB> block;
  while (const size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    contents.append(block.data(), count);
    if (std::ssize(contents) > max_bytes) {
      throw UsageError(fmt::format("{} is larger than {} bytes", path.string(), max_bytes));
    }
  }
  if (std::ferror(file.get())) ThrowFileError("read", path);
  return contents;
}

void WriteFile(const fs::path& path, std::string_view contents) {
  const File file(std::fopen(path.c_str(), "wbe"), std::fclose);
  if (!file || std::fwrite(contents.data(), 1, contents.size(), file.get()) != contents.size() ||
      std::fflush(file.get()) != 0) {
    ThrowFileError("write", path);
  }
}

fs::path ResourcePath(std::string_view name) {
  static const fs::path root = FindResourceRoot();
  return root / name;
}

}  // namespace okk
