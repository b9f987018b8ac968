#include "base/files.h"

#include <dlfcn.h>
#include <fmt/core.h>
#include <link.h>
#include <sys/auxv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <vector>

#include "base/usage_error.h"

namespace okk {
namespace {

namespace fs = std::filesystem;
using File = std::unique_ptr<FILE, int (*)(FILE*)>;

[[noreturn]] void ThrowFileError(std::string_view action, const fs::path& path) {
  throw UsageError(fmt::format("cannot {} {}: {}", action, path.string(), std::strerror(errno)));
}

// The program or shared library that holds this code, by the path that it was loaded from.
fs::path FindModule() {
  Dl_info symbol{};
  link_map* module = nullptr;
  dladdr1(reinterpret_cast<void*>(&FindModule), &symbol, reinterpret_cast<void**>(&module),
          RTLD_DL_LINKMAP);
  const bool is_library = module && module->l_name[0] != '\0';
  std::error_code no_working_directory;
  return fs::absolute(
      is_library ? module->l_name : reinterpret_cast<const char*>(getauxval(AT_EXECFN)),
      no_working_directory);
}

const fs::path& Module() {
  static const fs::path module = FindModule();
  return module;
}

// That path may be relative, so it is taken before the program can change its directory.
[[maybe_unused]] const fs::path& kModuleAtLoad = Module();

struct Resources {
  fs::path root;
  fs::path tree;  // Under Bazel it holds the files of other workspaces too.
};

Resources FindResources() {
  const fs::path module = fs::canonical(Module());
  const fs::path installed = module.parent_path().parent_path() / "lib/okk-grader";
  if (fs::is_directory(installed)) return {installed, fs::canonical(installed)};

  // A test's runfiles, the module's own, or those of the program that it was built into.
  std::vector<fs::path> trees;
  if (const char* of_test = std::getenv("TEST_SRCDIR")) trees.emplace_back(of_test);
  trees.emplace_back(module.string() + ".runfiles");
  for (fs::path above = Module(); above.has_relative_path(); above = above.parent_path()) {
    if (above.extension() == ".runfiles") trees.push_back(above);
  }
  for (const fs::path& tree : trees) {
    // Bazel names this repository "okk" under WORKSPACE, and "_main" or "okk+" as a module.
    for (const char* repository : {"okk", "okk+", "_main"}) {
      if (fs::is_directory(tree / repository)) return {tree / repository, fs::canonical(tree)};
    }
  }
  throw std::runtime_error(fmt::format("the grader's data files are in neither {} nor {}.runfiles",
                                       installed.string(), module.string()));
}

const Resources& TheResources() {
  static const Resources resources = FindResources();
  return resources;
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

bool IsWithin(const fs::path& path, const fs::path& folder) {
  return !folder.empty() && std::ranges::mismatch(folder, path).in1 == folder.end();
}

fs::path ResourcePath(std::string_view name) { return TheResources().root / name; }

bool IsAmongResources(const fs::path& folder) { return IsWithin(folder, TheResources().tree); }

}  // namespace okk
