#include "tests/golden/golden.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <boost/algorithm/string.hpp>
#include <cstdlib>

#include "base/files.h"
#include "device_model/ascend/ascend.h"
#include "device_model/bm1684/bm1684.h"
#include "device_model/control_cpu/compiler/compile_for_test.h"
#include "device_model/devices.h"

namespace okk {
namespace {

constexpr std::string_view kDivider = " | ";

std::shared_ptr<const Device> WithFreeInstructions(const std::string& name) {
  for (ascend::Spec chip : ascend::Specs()) {
    chip.timing.instruction = 0;
    if (chip.name == name) return ascend::MakeAscend(chip);
  }
  bm1684::Timing timing;
  timing.instruction = 0;
  return std::make_shared<bm1684::Bm1684>(timing);
}

std::string CompilerLine() {
  static const std::string line = [] {
    const std::unique_ptr<Device> device = MakeDevice("bm1684");
    const Program program = CompileForTest(R"(#include <newlib.h>
        #include "okk.h"
        void name(const void* args) { OKKERNEL_LOG("GCC " __VERSION__ ", newlib " _NEWLIB_VERSION); }
        OKKERNEL_FUNC_REGISTER(name))",
                                           device->compile_target());
    return device->Open()->Launch({program, program.entries().at("name")}).log;
  }();
  return fmt::format("cross-compiler{}{}", kDivider, boost::trim_copy(line));
}

}  // namespace

Devices::Devices(const std::string& name)
    : real(MakeDevice(name)), free_instructions(WithFreeInstructions(name)) {}

void GoldenFile::Add(const std::string& everywhere, const std::string& with_this_compiler) {
  lines_.push_back(with_this_compiler.empty()
                       ? everywhere
                       : fmt::format("{}{}{}", everywhere, kDivider, with_this_compiler));
}

void GoldenFile::AddRun(const std::string& title, const Devices& devices,
                        const std::function<RunResult(const Device&)>& run) {
  const RunResult real = run(*devices.real);
  std::string line = fmt::format("{}: {}", title, VerdictName(real.verdict));
  if (!real.warnings.empty()) line += fmt::format(", {} warnings", real.warnings.size());
  if (!real.cycles) return Add(line);
  Add(fmt::format("{}, {} cycles without instructions", line,
                  run(*devices.free_instructions).cycles.value()),
      fmt::format("{} cycles, {:.0f} work", *real.cycles, real.work));
}

void GoldenFile::Check() const {
  const std::string path = fmt::format("tests/golden/results/{}.txt", name_);
  if (const char* mode = std::getenv("OKK_GOLDEN"); mode && mode == std::string_view("update")) {
    const char* workspace = std::getenv("BUILD_WORKSPACE_DIRECTORY");
    ASSERT_NE(workspace, nullptr) << "update the golden results with bazel run";
    return WriteFile(std::filesystem::path(workspace) / path,
                     fmt::format("{}\n{}\n", CompilerLine(), fmt::join(lines_, "\n")));
  }
  std::vector<std::string> golden;
  boost::split(golden, boost::trim_copy(ReadFile(ResourcePath(path))), boost::is_any_of("\n"));
  const bool same_compiler = golden.front() == CompilerLine();
  const auto compared = [&](const std::string& line) {
    return same_compiler ? line : line.substr(0, line.find(kDivider));
  };
  ASSERT_EQ(lines_.size() + 1, golden.size()) << path;
  for (size_t index = 0; index < lines_.size(); ++index) {
    EXPECT_EQ(compared(lines_[index]), compared(golden[index + 1])) << path << ":" << index + 2;
  }
}

}  // namespace okk
