#include "testcases/framework/folder/problem_folder.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/encoding.h"
#include "base/files.h"
#include "base/usage_error.h"

namespace okk {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxNameLength = 64;

}  // namespace

const std::string& ProblemFolder::Text(std::string_view file) const {
  const auto found = files.find(file);
  if (found == files.end()) throw UsageError(fmt::format("{} is missing", PathOf(file)));
  return found->second;
}

std::string ProblemFolder::PathOf(std::string_view file) const {
  return (origin.empty() ? fs::path(name) : origin) / file;
}

bool IsIdentifier(std::string_view name) {
  const auto is_letter = [](char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; };
  return !name.empty() && name.size() <= kMaxNameLength && is_letter(name[0]) &&
         std::ranges::all_of(
             name, [&](char c) { return is_letter(c) || (c >= '0' && c <= '9') || c == '_'; });
}

bool IsProblemFolder(const fs::path& path) {
  std::error_code unreachable;
  return fs::exists(path / kDefinitionFile, unreachable);
}

std::string ProblemNameOf(const fs::path& path) {
  std::string name = (fs::absolute(path) / "").lexically_normal().parent_path().filename();
  if (IsIdentifier(name)) return name;
  throw UsageError(fmt::format(
      "a problem takes its folder's name, and kernels register NAME_contest, so '{}' must start "
      "with a letter and have only letters, digits and _, {} at most",
      name, kMaxNameLength));
}

ProblemFolder ReadProblemFolder(const fs::path& path) {
  if (!IsProblemFolder(path)) {
    throw UsageError(
        fmt::format("{} is no problem's folder: it has no {}", path.string(), kDefinitionFile));
  }
  ProblemFolder folder{.name = ProblemNameOf(path), .origin = path};
  const fs::path real = fs::canonical(path);
  for (const std::string_view name : kProblemFiles) {
    const fs::path file = path / name;
    if (!fs::exists(file)) continue;
    // A stranger's folder must not bring a private file to a server's visitors.
    if (!fs::is_regular_file(file) ||
        (fs::is_symlink(file) && !IsAmongResources(real) && !IsWithin(fs::canonical(file), real))) {
      throw UsageError(fmt::format("{} must be a plain file in that folder", file.string()));
    }
    CleanText clean = DecodeText(ReadFile(file, kMiB));
    if (clean.ambiguous_line != 0) {
      throw UsageError(fmt::format("{}:{}: the line's encoding is unclear; save the file as UTF-8",
                                   file.string(), clean.ambiguous_line));
    }
    folder.files.emplace(name, std::move(clean.text));
  }
  return folder;
}

void WriteProblemFolder(const ProblemFolder& folder, const fs::path& path) {
  std::error_code failure;  // Writing the first file then names the cause.
  fs::create_directories(path, failure);
  for (const std::string_view name : kProblemFiles) {
    if (folder.Has(name)) WriteFile(path / name, folder.Text(name));
  }
}

}  // namespace okk
