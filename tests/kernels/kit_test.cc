// Whatever ships for the BM1684 is fit for the vendor's kit, and whatever ships compiles cleanly.

#include <gmock/gmock.h>

#include "device_model/bm1684/kit/build_warnings.h"
#include "device_model/bm1684/kit/export.h"
#include "device_model/control_cpu/compiler/compiler.h"
#include "device_model/devices.h"
#include "grader/judge/judge.h"

namespace okk {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class ShippedKernelsTest : public testing::TestWithParam<const Problem*> {};

TEST_P(ShippedKernelsTest, BuildAndExportWithoutWarnings) {
  const Problem& problem = *GetParam();
  const std::unique_ptr<Device> device = MakeDevice(problem.devices().front());
  std::vector<Solution> solutions = ShippedSolutions(problem);
  solutions.push_back({"starter", {"starter.c", {{"starter.c", problem.StarterKernel()}}}});
  for (const auto& [name, source] : solutions) {
    SCOPED_TRACE(name);
    EXPECT_THAT(bm1684::BuildWarnings(Compile(source, device->compile_target())), ElementsAre());
    if (device->name() != "bm1684") continue;
    // One of the warnings would say that the code, and so the cycles, had changed.
    const bm1684::KitFile file = bm1684::ExportForKit(source);
    EXPECT_THAT(file.warnings, ElementsAre());
    EXPECT_EQ(file.name, "ok_device_" + problem.name() + "_contest.c");
    EXPECT_THAT(file.text, Not(ContainsRegex("#include .okk_|#pragma once")));
  }
}

INSTANTIATE_TEST_SUITE_P(, ShippedKernelsTest, testing::ValuesIn(AllProblems()),
                         [](const auto& test) { return test.param->name(); });

Source KernelWith(const std::string& body, const std::string& before = "") {
  return {"k.c",
          {{"k.c", "#include \"okk.h\"\n#include <stdio.h>\n" + before +
                       "\nvoid k(const void* args) { (void)args; " + body +
                       " }\nOKKERNEL_FUNC_REGISTER(k)\n"}}};
}

std::vector<std::string> WarningsOf(const std::string& body, const std::string& before = "") {
  return bm1684::BuildWarnings(
      Compile(KernelWith(body, before), MakeDevice("bm1684")->compile_target()));
}

TEST(KitTest, SaysWhichWarningsWouldFailTheBuildAndPutsThemFirst) {
  const auto fatal = testing::EndsWith("would fail the build in the vendor's kit");
  EXPECT_THAT(WarningsOf("OKKERNEL_LOG(\"%s\", 1);\n printf(\"%s\", 2);\n int idle;"),
              ElementsAre(AllOf(testing::StartsWith("k.c:5: format '%s'"), fatal),
                          AllOf(testing::StartsWith("k.c:4: format '%s'"), Not(fatal)),
                          "k.c:6: unused variable 'idle' [-Wunused-variable]"));
}

TEST(KitTest, WarnsOfFunctionsThatTheKitLacks) {
  const auto lacking = HasSubstr("only the grader has this function");
  EXPECT_THAT(WarningsOf(R"(okk_log_bytes("", 0); OKKERNEL_ASSERT(args); okk_abort("", "");)"),
              ElementsAre(lacking, lacking));
}

TEST(KitTest, CountsNeitherUnusedCodeNorTheLibrariesVariables) {
  EXPECT_THAT(WarningsOf("printf(\"%f\", 1.0);",
                         "char big[9999]; void absent(char*); void unused(void) { absent(big); }"),
              ElementsAre());
}

TEST(KitTest, WarningsAreFewAndShortAndNameNoFileOutsideTheSource) {
  std::string flood = "#line 1 \"/etc/private\"\n";
  for (int i = 0; i < 2000; ++i)
    flood += "#warning " + std::to_string(i) + std::string(400, 'x') + "\n";
  const std::vector<std::string> warnings = WarningsOf("", flood);
  ASSERT_EQ(warnings.size(), 9);
  EXPECT_EQ(warnings.back(), "the compiler has more warnings than these 8");
  for (const std::string& warning : warnings) {
    EXPECT_LT(warning.size(), 400);
    EXPECT_THAT(warning, Not(HasSubstr("/")));
  }
  EXPECT_THAT([&] { WarningsOf("x = 1;", flood); },
              testing::ThrowsMessage<KernelError>(ContainsRegex("^[^\n]*error: 'x' undeclared")));
}

TEST(KitTest, SaysIfAnExportCompilesToOtherCode) {
  EXPECT_THAT(bm1684::ExportForKit(KernelWith("OKKERNEL_LOG(__FILE__);")).warnings,
              ElementsAre(HasSubstr("ok_device_k.c compiles to other code than k.c")));
}

}  // namespace
}  // namespace okk
