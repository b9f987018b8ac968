#include "device_model/control_cpu/compiler/build_failure.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <sstream>
#include <string>

#include "device_model/control_cpu/kernel_limits.h"
#include "device_model/control_cpu/toolchain/toolchain.h"

namespace okk {
namespace {

constexpr size_t kMaxMessageLines = 24;
constexpr size_t kMaxLineBytes = 300;

bool Has(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

// What follows the last `marker`, or everything if there is none.
std::string_view After(std::string_view text, std::string_view marker) {
  return Has(text, marker) ? text.substr(text.rfind(marker) + marker.size()) : text;
}

// Empty unless the line is a tool's own complaint about one of its limits.
std::string BrokenLimit(std::string_view line) {
  if (line.starts_with(' ')) return "";  // A quotation from the source.
  if (Has(line, "CPU time limit exceeded")) {
    return fmt::format("compiling took more than {} s of CPU time", kMaxCompileCpuSeconds);
  }
  if (Has(line, "File size limit exceeded")) {
    return fmt::format("the program takes more than {} MiB", kMaxCompileFileBytes / kMiB);
  }
  if (Has(line, "out of memory allocating") || Has(line, "memory exhausted")) {
    return fmt::format("compiling needs more than {} MiB of memory", kMaxCompileMemoryBytes / kMiB);
  }
  return "";
}

// Empty unless the line says that an include failed.
std::string_view MissedHeader(std::string_view line) {
  if (line.starts_with(' ') || !Has(line, "fatal error: ") ||
      !(line.ends_with(": No such file or directory") || line.ends_with(": Permission denied"))) {
    return "";
  }
  return After(line.substr(0, line.rfind(": ")), "fatal error: ");
}

// The line as the contestant should see it, or nothing if it says nothing of use.
std::string Reword(std::string_view line) {
  constexpr std::string_view kUndefined = ": undefined reference to `";
  if (line.starts_with(' ')) return std::string(line);
  if (line.starts_with("Please submit") || line.starts_with("See <") ||
      line.starts_with("compilation terminated") || Has(line, ": in function `") ||
      Has(line, "more undefined references to")) {
    return "";
  }
  if (Has(line, "internal compiler error"))
    return "error: the compiler crashed; is something nested too deeply?";
  line = After(After(line, "/ld: "), fmt::format("/{}/", kSourceFolder));
  if (Has(line, "error: stray '\\")) {
    return fmt::format("{}: a character that C lacks, such as a no-break space or a curly quote",
                       line);
  }
  if (Has(line, kUndefined)) {
    // Newer linkers add the place in the section, as in "k.c:2:(.text+0x4)".
    const std::string_view place =
        line.substr(0, std::min(line.find(kUndefined), line.rfind(":(.")));
    std::string_view name = After(line, kUndefined);
    name = name.substr(0, name.find('\''));
    if (name.starts_with("bm_")) {
      return fmt::format("{}: error: {}: this legacy API is not supported", place, name);
    }
    if (place.starts_with('/')) {  // Only newlib's files have absolute paths by now.
      return fmt::format(
          "error: the kernel uses a part of the C library that needs an operating "
          "system ({})",
          name);
    }
    return fmt::format(
        "{}: error: {} is unknown: neither the kernel, the API nor the C library "
        "defines it",
        place, name);
  }
  if (!MissedHeader(line).empty()) {
    // One text for both, so that it does not tell which of the host's files exist.
    return fmt::format(
        "{}: not found; a kernel can include its device's API, the C library, and files that "
        "lie in or below its own folder, not links that lead out of it",
        line.substr(0, line.rfind(": ")));
  }
  return std::string(line);
}

}  // namespace

void ThrowBuildFailure(std::string_view messages) {
  std::istringstream lines{std::string(messages)};
  std::set<std::string> seen;
  std::string text;
  std::string missed_header;
  size_t shown = 0;
  for (std::string line; std::getline(lines, line);) {
    if (const std::string limit = BrokenLimit(line); !limit.empty()) {
      throw KernelError(Verdict::kLimitExceeded, limit);
    }
    if (missed_header.empty()) missed_header = MissedHeader(line);
    line = Reword(line).substr(0, kMaxLineBytes);
    const bool repeated = Has(line, "error: ") && !seen.insert(line).second;
    // The first line of a message is the one that tables show, so it must be the error.
    const bool preamble = Has(line, ": In function '") || line.ends_with(": At top level:");
    if (line.empty() || repeated || preamble || ++shown > kMaxMessageLines) continue;
    text += text.empty() ? line : "\n" + line;
  }
  if (!missed_header.empty()) throw MissingHeader(text, missed_header);
  throw KernelError(Verdict::kCompileError,
                    text.empty() ? "the compiler failed without a message" : text);
}

}  // namespace okk
