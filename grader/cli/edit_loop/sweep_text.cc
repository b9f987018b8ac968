#include "grader/cli/edit_loop/sweep_text.h"

#include <fmt/core.h>

#include <set>

#include "base/usage_error.h"
#include "grader/cli/command.h"
#include "testcases/framework/shape_text.h"

namespace okk {
namespace {

// FIRST..LAST, with :STEP or :xFACTOR if the step is not 1.
std::vector<std::string> ExpandRange(const std::string& text) try {
  const std::vector<std::string> parts = SplitCells(PlainShapeText(text), ':');
  const size_t dots = parts.front().find("..");
  if (dots == std::string::npos || parts.size() > 2) throw UsageError("its parts are out of place");
  const int64_t first = ReadInteger(parts.front().substr(0, dots));
  const int64_t last = ReadInteger(parts.front().substr(dots + 2));
  const bool multiplies = parts.size() == 2 && parts.back().starts_with('x');
  const int64_t step = parts.size() == 1 ? 1 : ReadInteger(parts.back().substr(multiplies ? 1 : 0));
  if (last < first || step < (multiplies ? 2 : 1) || (multiplies && first < 1)) {
    throw UsageError("it does not lead up from its first value to its last");
  }
  std::vector<std::string> values;
  for (int64_t value = first; value <= last && values.size() <= kMostSettings;
       value = multiplies ? value * step : value + step) {
    values.push_back(std::to_string(value));
  }
  return values;
} catch (const UsageError& error) {
  throw UsageError(fmt::format("'{}' is not a range such as 1..8, 128..512:64 or 16..256:x2: {}",
                               text, error.what()));
}

}  // namespace

Sweep ParseSweep(const std::string& text) {
  const size_t equals = text.find('=');
  const auto refuse = [&] {
    throw UsageError(
        fmt::format("--sweep takes MACRO=v1,v2,... or MACRO=FIRST..LAST:STEP, not '{}'", text));
  };
  if (equals == 0 || equals == std::string::npos) refuse();
  Sweep sweep = {text.substr(0, equals)};
  std::set<std::string> seen;
  for (const std::string& item : SplitAtCommas(text.substr(equals + 1))) {
    if (item.empty()) refuse();
    const bool is_range = item.find("..") != std::string::npos;
    for (const std::string& value : is_range ? ExpandRange(item) : std::vector{item}) {
      if (seen.insert(value).second) sweep.values.push_back(value);
    }
    if (sweep.values.size() > kMostSettings) {
      throw UsageError(fmt::format("the sweep has more than {} settings", kMostSettings));
    }
  }
  return sweep;
}

}  // namespace okk
