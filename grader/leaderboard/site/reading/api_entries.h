// The API reference is the headers themselves, so it cannot fall behind them.

#pragma once

#include <string>
#include <vector>

namespace okk {

// A paragraph of a header: a comment and the declarations that it explains.
struct ApiEntry {
  std::string header;
  std::string section;  // From the last line such as "// ---- Types ----".
  std::string comment;
  std::string code;
};

// Of what a kernel for the device can include. Throws UsageError.
std::vector<ApiEntry> ApiEntries(const std::string& device);

// The names of its functions and macros, in order.
std::vector<std::string> ApiNames(const std::string& device);

}  // namespace okk
