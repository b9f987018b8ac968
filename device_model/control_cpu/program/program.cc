#include "device_model/control_cpu/program/program.h"

#include <fmt/core.h>

#include <algorithm>

#include "device_model/control_cpu/program/image.h"

namespace okk {

const std::map<std::string, CodeAddress>& Program::entries() const { return image_->entries; }

std::vector<SourceLine> Program::Locate(CallSite site) const {
  std::vector<SourceLine> lines = image_->lines->LinesAt(site.address);
  for (const CodeAddress caller : site.callers) {
    for (SourceLine& line : image_->lines->LinesAt(caller)) lines.push_back(std::move(line));
  }
  // Recursion, and functions that the compiler has split, would repeat a line.
  const auto same = [](const SourceLine& a, const SourceLine& b) {
    return a.file == b.file && a.line == b.line;
  };
  lines.erase(std::unique(lines.begin(), lines.end(), same), lines.end());
  return lines;
}

std::string Program::Describe(CallSite site) const {
  std::string text;
  for (const SourceLine& line : Locate(site)) {
    text += fmt::format("{}{}:{}", text.empty() ? "" : ", called from ", line.file, line.line);
  }
  return text.empty() ? "an unknown line" : text;
}

}  // namespace okk
