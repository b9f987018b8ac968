#include "grader/leaderboard/site/reading/api_entries.h"

#include <boost/algorithm/string/trim.hpp>
#include <ranges>
#include <set>

#include "device_model/control_cpu/source/tokens.h"
#include "device_model/devices.h"

namespace okk {
namespace {

bool IsScaffolding(std::string_view line) {
  return line.starts_with("#if") || line.starts_with("#e") || line.starts_with("#include") ||
         line.starts_with("#pragma") || (line.starts_with("#define") && line.ends_with("_H"));
}

void AddEntries(const std::string& header, std::string_view text, std::vector<ApiEntry>& entries) {
  ApiEntry next{.header = header};
  const auto finish = [&] {
    if (!next.comment.empty() || !next.code.empty()) entries.push_back(next);
    next.comment = next.code = "";
  };
  for (const auto part : std::views::split(text, '\n')) {
    const std::string_view line(part);
    if (line.empty()) {
      finish();
    } else if (line.starts_with("// ---- ")) {
      next.section = boost::trim_copy_if(
          std::string(line), [](char letter) { return std::string_view("/- ").contains(letter); });
    } else if (line.starts_with("//")) {
      if (!next.code.empty()) finish();
      next.comment.append(line.substr(std::min<size_t>(3, line.size()))).push_back('\n');
    } else if (!IsScaffolding(line)) {
      next.code.append(line).push_back('\n');
    }
  }
  finish();
}

}  // namespace

std::vector<ApiEntry> ApiEntries(const std::string& device) {
  std::vector<ApiEntry> entries;
  const auto files = SdkFiles(MakeDevice(device)->compile_target());
  // The device's own header first: the helpers' names all start alike.
  for (const bool is_helper : {false, true}) {
    for (const auto& [name, text] : files) {
      // Those of the vendor's older API only say that it is not supported.
      if (name.ends_with(".h") && !name.starts_with("bm") && name.starts_with("okk_") == is_helper)
        AddEntries(name, text, entries);
    }
  }
  return entries;
}

std::vector<std::string> ApiNames(const std::string& device) {
  std::set<std::string> names;
  for (const ApiEntry& entry : ApiEntries(device)) {
    for (const TokenLine& line : SplitIntoTokens(entry.code)) {
      for (const auto& [word, next] : std::views::pairwise(line)) {
        const std::string& name = word.text;
        if (next.text == "(" &&
            (name.starts_with("okk_") || name.starts_with("OKK") || name.starts_with("cube_")))
          names.insert(name);
      }
    }
  }
  return {names.begin(), names.end()};
}

}  // namespace okk
