#include "grader/cli/edit_loop/clangd.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <memory>

#include "base/files.h"
#include "base/usage_error.h"
#include "device_model/devices.h"

namespace okk {
namespace {

// Where the cross-compiler finds the C library's headers. Empty if it is not installed.
std::string LibraryHeaderFolder() {
  const std::unique_ptr<FILE, int (*)(FILE*)> listing(
      popen("echo '#include <newlib.h>' | " OKK_TARGET_COMPILER " -xc -fsyntax-only -H - 2>&1",
            "re"),
      pclose);
  std::array<char, 4096> line{};
  if (!listing || !std::fgets(line.data(), line.size(), listing.get())) return "";
  const std::string_view header = line.data();  // Such as ". /usr/include/newlib/newlib.h".
  return header.starts_with(". ") ? std::filesystem::path(header.substr(2)).parent_path() : "";
}

// The headers of different devices have different names, so one folder can hold kernels for all.
std::vector<std::string> EditorFlags() {
  const std::string_view compiler = OKK_TARGET_COMPILER;
  std::vector<std::string> flags = {
      "-xc", fmt::format("--target={}", compiler.substr(0, compiler.rfind('-'))), "-Wall",
      "-Wextra"};
  const auto add = [&](const std::string& flag) {
    if (std::ranges::count(flags, flag) == 0) flags.push_back(flag);
  };
  for (const std::string& device : DeviceNames()) {
    const CompileTarget target = MakeDevice(device)->compile_target();
    std::ranges::for_each(target.flags, add);
    for (const std::string& folder : target.sdk_folders) add("-I" + ResourcePath(folder).string());
  }
  if (const std::string folder = LibraryHeaderFolder(); !folder.empty()) add("-isystem" + folder);
  return flags;
}

std::string ClangdPart() {
  std::string part =
      "# The kernels in this folder, as the grader compiles them.\n"
      "If:\n  PathMatch: '[^/]*\\.[ch]'\nCompileFlags:\n  Add:\n";
  for (const std::string& flag : EditorFlags()) {
    part += "    - '";
    for (const char letter : flag) part.append(letter == '\'' ? 2 : 1, letter);
    part += "'\n";
  }
  return part;
}

}  // namespace

std::optional<std::filesystem::path> SetUpClangd(const std::filesystem::path& folder) {
  std::filesystem::path path = folder / ".clangd";
  const std::string part = ClangdPart();
  std::error_code unreachable;  // Writing names the cause.
  std::string before = std::filesystem::exists(path, unreachable) ? ReadFile(path) : "";
  std::erase(before, '\r');
  if (before.find(part) != std::string::npos) return std::nullopt;
  std::ofstream file(path, std::ios::app);
  file << (before.empty() ? "" : "\n---\n") << part;
  if (!file.flush()) {
    throw UsageError(fmt::format("cannot write {}: {}", path.string(), std::strerror(errno)));
  }
  return path;
}

}  // namespace okk
