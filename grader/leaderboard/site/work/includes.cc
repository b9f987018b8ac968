#include "grader/leaderboard/site/work/includes.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/encoding.h"
#include "device_model/control_cpu/kernel_limits.h"
#include "device_model/control_cpu/source/dependencies.h"
#include "device_model/control_cpu/source/tokens.h"
#include "device_model/devices.h"
#include "device_model/host_fault.h"

namespace okk {
namespace {

namespace fs = std::filesystem;

bool IsSdkHeader(const std::string& name) {
  static const std::set<std::string> names = [] {
    std::set<std::string> all;
    for (const std::string& device : DeviceNames()) {
      for (const auto& file : SdkFiles(MakeDevice(device)->compile_target()))
        all.insert(file.first);
    }
    return all;
  }();
  return names.contains(name);
}

// Only the compiler knows its library. It gets the names alone, so that no upload can make it slow.
std::vector<std::string> WithoutLibraryHeaders(const std::set<std::string>& names) try {
  if (names.empty()) return {};
  std::string probe;
  for (const std::string& name : names) probe += fmt::format("#include \"{}\"\n", name);
  // It lists a header that it finds by its whole path, and a missing one as written.
  std::vector<std::string> missed = ListDependencies({".probe.c", {{".probe.c", probe}}}, {});
  std::erase_if(missed, [&](const std::string& path) { return !names.contains(path); });
  return missed;
} catch (const HostFault&) {
  return {};  // The judge will meet the fault too, and reports it properly.
}

}  // namespace

std::vector<std::string> CertainIncludes(const std::string& bytes) {
  const std::vector<TokenLine> lines = SplitIntoTokens(DecodeText(bytes).text);
  const auto directive = [&](size_t index, size_t word) {
    return index < lines.size() && IsDirective(lines[index]) && word < lines[index].size()
               ? lines[index][word].text
               : "";
  };
  const bool has_guard = directive(0, 1) == "ifndef" && directive(1, 1) == "define" &&
                         directive(0, 2) == directive(1, 2) && lines[1].size() == 3;
  std::vector<std::string> names;
  int depth = has_guard ? -1 : 0;
  for (size_t index = 0; index < lines.size(); ++index) {
    const std::string kind = directive(index, 1);
    const std::string operand = directive(index, 2);
    depth += kind.starts_with("if") ? 1 : kind == "endif" ? -1 : 0;
    if (depth <= 0 && kind.starts_with("el")) break;  // The guard has another branch.
    if (depth <= 0 && kind == "include" && operand.size() > 2 && operand.starts_with('"') &&
        operand.ends_with('"'))
      names.push_back(operand.substr(1, operand.size() - 2));
  }
  return names;
}

std::vector<std::string> MissingHeaders(const Source& source) {
  std::vector<std::string> reached = {source.main};
  std::set<std::string> lacking;
  for (size_t next = 0; next < reached.size(); ++next) {
    const fs::path including = reached[next];
    for (const std::string& name : CertainIncludes(source.files.at(including))) {
      // As the compiler searches: beside the including file, then beside the main one.
      std::string path = (including.parent_path() / name).lexically_normal();
      if (!source.files.contains(path)) path = fs::path(name).lexically_normal();
      if (source.files.contains(path)) {
        if (!std::ranges::contains(reached, path)) reached.push_back(path);
      } else if (IsPlainPath(name) && !IsSdkHeader(name) && lacking.size() < kMaxSourceFiles) {
        lacking.insert(name);
      }
    }
  }
  return WithoutLibraryHeaders(lacking);
}

}  // namespace okk
