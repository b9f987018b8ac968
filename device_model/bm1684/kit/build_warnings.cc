#include "device_model/bm1684/kit/build_warnings.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "device_model/bm1684/kit/firmware_room.h"
#include "device_model/control_cpu/program/image.h"

namespace okk::bm1684 {
namespace {

// The kit compiles with -Wall -Wextra -Werror, and exempts these.
constexpr std::array<std::string_view, 5> kToleratedOptions{
    "deprecated-declarations", "int-to-pointer-cast", "sign-compare", "unused-but-set-variable",
    "unused-variable"};

bool FailsTheKit(const CompilerWarning& warning) {
  // The kit's OKKERNEL_LOG does not check its format.
  if (warning.option.starts_with("format") && warning.macros.contains("OKKERNEL_LOG")) return false;
  return std::ranges::count(kToleratedOptions, warning.option) == 0;
}

void CheckRoom(const Variables& variables, std::string_view kind, int64_t room,
               std::vector<std::string>& texts) {
  if (variables.bytes <= room) return;
  const std::string largest =
      variables.largest.empty() ? "" : fmt::format(" (the largest is '{}')", variables.largest);
  texts.push_back(fmt::format(
      "{}: {} take {} bytes{}, but the firmware leaves about {}, so the vendor's kit would not "
      "link this",
      variables.place, kind, variables.bytes, largest, room));
}

}  // namespace

std::vector<std::string> BuildWarnings(const Program& program) {
  const Program::Image& image = program.image();
  std::vector<std::string> texts;
  CheckRoom(image.zeroed, "zeroed variables", kZeroedVariablesRoom, texts);
  CheckRoom(image.initialised, "initialised variables", kInitialisedVariablesRoom, texts);
  CheckRoom(image.constant, "constants", kConstantsRoom, texts);

  std::vector<CompilerWarning> warnings = image.warnings;
  const auto tolerated = std::stable_partition(warnings.begin(), warnings.end(), FailsTheKit);
  for (CompilerWarning& warning : std::span(warnings.begin(), tolerated)) {
    warning.cause += "; this would fail the build in the vendor's kit";
  }
  std::ranges::move(WarningTexts(warnings), std::back_inserter(texts));
  return texts;
}

}  // namespace okk::bm1684
