// What gcc says about a kernel that it accepts. A kernel can make it print anything, so little is
// kept.

#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace okk {

struct CompilerWarning {
  std::string place;             // In the source, such as "k.c:12".
  std::string cause;             // It ends with the option, if there is one.
  std::string option;            // Such as "unused-variable".
  std::set<std::string> macros;  // Those whose expansion it is about.
};

// Each warning once. One in a macro, or in none of `files`, takes the place that led to it.
std::vector<CompilerWarning> ReadWarnings(std::string_view messages,
                                          const std::set<std::string>& files);

// The first few as texts, and then one that says if there are others.
std::vector<std::string> WarningTexts(std::span<const CompilerWarning> warnings);

}  // namespace okk
