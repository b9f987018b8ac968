#include "device_model/control_cpu/program/compiler_warnings.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <sstream>
#include <utility>

namespace okk {
namespace {

constexpr size_t kMaxShownWarnings = 8;
constexpr size_t kMaxCauseBytes = 300;
constexpr std::string_view kUnknownPlace = "an unknown line";

// From the last `opener` to the next of `closers`. Empty if there is no opener.
std::string_view Between(std::string_view text, std::string_view opener, std::string_view closers) {
  if (text.find(opener) == text.npos) return "";
  text.remove_prefix(text.rfind(opener) + opener.size());
  return text.substr(0, text.find_first_of(closers));
}

// Removes the ":12" that the text ends with, and returns its digits.
std::string_view TakeNumber(std::string_view& text) {
  const size_t colon = text.find_last_not_of("0123456789");
  if (colon == text.npos || text[colon] != ':' || text.size() - colon > 11) return "";
  return std::exchange(text, text.substr(0, colon)).substr(colon + 1);
}

// "k.c:12" for "./k.c:12:5". Empty unless that is in one of the files.
std::string PlaceInSource(std::string_view location, const std::set<std::string>& files) {
  const std::string_view last = TakeNumber(location);
  const std::string_view line = TakeNumber(location);
  const std::string file = std::filesystem::path(location).lexically_normal();
  if (last.empty() || !files.contains(file)) return "";
  return fmt::format("{}:{}", file, line.empty() ? last : line);
}

}  // namespace

std::vector<CompilerWarning> ReadWarnings(std::string_view messages,
                                          const std::set<std::string>& files) {
  constexpr std::string_view kWarning = ": warning: ";
  std::vector<CompilerWarning> warnings;
  std::string inlined_at;  // gcc says this before a warning.
  bool in_trail = false;   // Of notes after it, that lead outwards through its macros.
  std::istringstream lines{std::string(messages)};
  for (std::string text; std::getline(lines, text);) {
    const std::string_view line = text;
    if (line.starts_with("    inlined from '")) {
      const std::string_view caller = Between(line.substr(0, line.size() - 1), "' at ", "");
      if (inlined_at.empty()) inlined_at = PlaceInSource(caller, files);
    } else if (line.starts_with(' ')) {
      continue;  // A quotation from the source.
    } else if (const size_t end = line.find(kWarning); end != line.npos) {
      // Without a line, it is about the grader's own command and not about the kernel.
      if (std::string_view location = line.substr(0, end); TakeNumber(location).empty()) continue;
      const std::string place = PlaceInSource(line.substr(0, end), files);
      warnings.push_back({place.empty() ? inlined_at : place,
                          std::string(line.substr(end + kWarning.size(), kMaxCauseBytes)),
                          std::string(Between(line, " [-W", "=]"))});
      inlined_at.clear();
      in_trail = true;
    } else if (const size_t note = line.find(": note: in "); note != line.npos && in_trail) {
      CompilerWarning& warning = warnings.back();
      warning.macros.emplace(Between(line, " of macro '", "'"));
      const std::string use = PlaceInSource(line.substr(0, note), files);
      if (!use.empty() && line.substr(note).starts_with(": note: in expansion"))
        warning.place = use;
    } else {
      in_trail = false;
    }
  }
  std::set<std::string> seen;
  std::vector<CompilerWarning> distinct;
  for (CompilerWarning& warning : warnings) {
    if (warning.place.empty()) warning.place = kUnknownPlace;
    if (seen.insert(warning.place + warning.cause).second) distinct.push_back(std::move(warning));
  }
  return distinct;
}

std::vector<std::string> WarningTexts(std::span<const CompilerWarning> warnings) {
  std::vector<std::string> texts;
  for (const CompilerWarning& each : warnings.first(std::min(warnings.size(), kMaxShownWarnings))) {
    texts.push_back(fmt::format("{}: {}", each.place, each.cause));
  }
  if (warnings.size() > texts.size()) {
    texts.push_back(fmt::format("the compiler has more warnings than these {}", texts.size()));
  }
  return texts;
}

}  // namespace okk
