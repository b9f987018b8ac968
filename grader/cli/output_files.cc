#include "grader/cli/output_files.h"

#include <fmt/core.h>

#include <filesystem>

#include "base/usage_error.h"

namespace okk {
namespace {

bool IsSameFile(const std::filesystem::path& first, const std::filesystem::path& second) {
  namespace fs = std::filesystem;
  std::error_code absent;
  if (fs::exists(first, absent)) {
    return fs::is_regular_file(first, absent) && fs::equivalent(first, second, absent);
  }
  const fs::path whole = fs::weakly_canonical(fs::absolute(first, absent), absent);
  return !whole.empty() && whole == fs::weakly_canonical(fs::absolute(second, absent), absent);
}

void CheckPlace(const std::filesystem::path& path) {
  std::error_code absent;
  if (std::filesystem::is_directory(path, absent)) {
    throw UsageError(fmt::format("cannot write {}: it is a folder", path.string()));
  }
  if (path.has_parent_path() && !std::filesystem::is_directory(path.parent_path(), absent)) {
    throw UsageError(fmt::format("cannot write {}: there is no folder {}", path.string(),
                                 path.parent_path().string()));
  }
}

}  // namespace

void CheckOutputFiles(const std::vector<OutputFile>& outputs, const Arguments& arguments,
                      const std::vector<Solution>& solutions, const std::vector<Field>& fields) {
  std::vector<std::pair<std::string, std::string>> taken;  // What each is, and its path.
  for (size_t index = 0; index < solutions.size(); ++index) {
    const auto folder = std::filesystem::path(arguments.operands()[index]).parent_path();
    for (const auto& file : solutions[index].source.files) {
      taken.emplace_back("the kernel's file", folder / file.first);
    }
  }
  for (const Field& field : fields) taken.emplace_back("the input", field.source);
  for (const std::string& path : arguments.Values("expect")) {
    taken.emplace_back("the expected output", path);
  }
  taken.emplace_back("the timing parameters", arguments.Value("timing").value_or(""));
  for (const OutputFile& output : outputs) {
    CheckPlace(output.path);
    for (const auto& [what, path] : taken) {
      if (what == "the input" && path == output.updates) continue;
      if (!IsSameFile(output.path, path)) continue;
      throw UsageError(fmt::format("{} would overwrite {} {}", output.option, what, path));
    }
    taken.emplace_back("another output,", output.path);
  }
}

}  // namespace okk
