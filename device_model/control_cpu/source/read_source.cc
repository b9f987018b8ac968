#include "device_model/control_cpu/source/read_source.h"

#include <fmt/core.h>

#include <optional>
#include <set>

#include "base/encoding.h"
#include "base/files.h"
#include "base/usage_error.h"
#include "device_model/control_cpu/kernel_limits.h"
#include "device_model/control_cpu/source/dependencies.h"
#include "device_model/control_cpu/source/tokens.h"

namespace okk {
namespace {

namespace fs = std::filesystem;

// Each run of the preprocessor finds one more level of includes through macros.
constexpr int kMaxMacroIncludeDepth = 8;

class Gatherer {
 public:
  explicit Gatherer(const fs::path& main_file) : source_{main_file.filename()} {
    std::error_code unreachable;  // Reading the file then names the cause.
    folder_ = fs::canonical(fs::absolute(main_file, unreachable).parent_path(), unreachable);
    trusts_links_ = IsAmongResources(folder_);
    // A pipe holds what the caller sends, and is always reached through a link.
    if (fs::exists(main_file, unreachable) && !fs::is_fifo(main_file) && !LiesInside(main_file)) {
      throw UsageError(fmt::format(
          "{} is a link that leads out of its folder; name the file itself", main_file.string()));
    }
    Add(source_.main, main_file);
  }

  const Source& source() const { return source_; }

  // Those whose files include through a macro.
  const std::set<fs::path>& unsettled_folders() const { return unsettled_folders_; }

  // Takes the file that `path` leads to from the main file's folder. Returns false if it may not.
  bool Take(const fs::path& path) {
    const fs::path name = path.lexically_normal();
    std::error_code unreachable;
    if (!IsPlainPath(name) || !fs::is_regular_file(folder_ / path, unreachable) ||
        !LiesInside(folder_ / path) ||
        !fs::equivalent(folder_ / path, folder_ / name, unreachable)) {
      return false;
    }
    if (source_.files.size() > kMaxSourceFiles) return true;
    if (!source_.files.contains(name)) Add(name, folder_ / name);
    KeepPassedFolders(path);
    return true;
  }

 private:
  bool LiesInside(const fs::path& file) const {
    std::error_code unreachable;
    return trusts_links_ || IsWithin(fs::canonical(file, unreachable), folder_);
  }

  void Add(const fs::path& name, const fs::path& file) {
    const std::string& text = source_.files[name] =
        DecodeText(ReadFile(file, kMaxSourceBytes)).text;
    for (const TokenLine& line : SplitIntoTokens(text)) {
      if (!IsInclude(line) || line.size() < 3 || line[2].text.starts_with('<')) continue;
      const std::string& operand = line[2].text;
      if (!operand.starts_with('"')) {
        unsettled_folders_.insert(name.parent_path());
        continue;
      }
      // As the compiler searches: beside the including file, then beside the main one.
      const fs::path include = operand.substr(1, operand.size() - 2);
      if (!Take(name.parent_path() / include)) Take(include);
    }
  }

  // "sub/../x.h" needs the folder sub, and a source has only the folders that hold a file.
  void KeepPassedFolders(const fs::path& path) {
    fs::path passed;
    for (const fs::path& part : path) {
      if (part == "..") {
        const std::string prefix = (passed / "").lexically_normal();
        const auto inside = source_.files.lower_bound(prefix);
        if (inside == source_.files.end() || !inside->first.starts_with(prefix)) {
          source_.files[prefix + ".folder"] = "An include passes through this folder.\n";
        }
      }
      passed /= part;
    }
  }

  Source source_;
  fs::path folder_;
  bool trusts_links_ = false;  // Bazel's runfiles are all links.
  std::set<fs::path> unsettled_folders_;
};

// The paths that the preprocessor opens, once it has been given every file that it may be missing.
std::vector<std::string> SettleIncludes(Gatherer gatherer,
                                        const std::vector<std::string>& defines) {
  std::vector<std::string> paths = ListDependencies(gatherer.source(), defines);
  for (int depth = 0; depth < kMaxMacroIncludeDepth; ++depth) {
    const size_t known = gatherer.source().files.size();
    // It names a missing file as written, without saying where.
    for (const std::string& path : paths) {
      for (const fs::path& folder : std::set(gatherer.unsettled_folders())) {
        gatherer.Take(folder / path);
      }
      gatherer.Take(path);
    }
    if (gatherer.source().files.size() == known) break;
    paths = ListDependencies(gatherer.source(), defines);
  }
  return paths;
}

}  // namespace

Source ReadSource(const fs::path& main_file, const std::vector<std::string>& defines) {
  Gatherer gatherer(main_file);
  if (gatherer.unsettled_folders().empty()) return gatherer.source();
  for (const std::string& path : SettleIncludes(gatherer, defines)) gatherer.Take(path);
  Source source = gatherer.source();
  if (fs::is_regular_file(main_file)) source.origin = fs::absolute(main_file);
  return source;
}

}  // namespace okk
