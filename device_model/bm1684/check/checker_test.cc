#include <gmock/gmock.h>

#include "device_model/bm1684/bm1684.h"
#include "device_model/bm1684/check/mistakes.h"

namespace okk::bm1684 {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

RunResult RunKernel(const std::string& name, const RunOptions& options) {
  return RunDiagnostic(name, options, Bm1684(Timing{}));
}

void ExpectParts(const std::string& message, std::string_view parts) {
  EXPECT_THAT(message, StartsWith(std::string(parts.substr(0, parts.find("...")))));
  for (size_t begin = 0, place = 0; begin < parts.size();) {
    const std::string_view part = parts.substr(begin, parts.find("...", begin) - begin);
    place = message.find(part, place);
    ASSERT_NE(place, std::string::npos) << "no \"" << part << "\" in its place in\n" << message;
    begin += part.size() + 3;
  }
}

class Diagnostics : public testing::TestWithParam<Diagnostic> {};

TEST_P(Diagnostics, NameTheMistakeUnderBothRules) {
  const auto& [name, body, message, lenient_verdict, strict_verdict] = GetParam();
  const RunResult strict = RunKernel(name, {});
  if (message == nullptr) {
    EXPECT_EQ(strict.verdict, Verdict::kPass) << strict.message;
    EXPECT_THAT(strict.warnings, ElementsAre());
    return;
  }
  ASSERT_EQ(strict.verdict, strict_verdict) << strict.message;
  ASSERT_THAT(strict.warnings, testing::SizeIs(strict_verdict == Verdict::kPass ? 1 : 0));
  const std::string& text = strict_verdict == Verdict::kPass ? strict.warnings[0] : strict.message;
  ExpectParts(text, message);

  const RunResult lenient = RunKernel(name, {.tolerate_hazards = true});
  EXPECT_EQ(lenient.verdict, lenient_verdict);
  if (lenient_verdict == Verdict::kPass) {
    EXPECT_THAT(lenient.warnings, ElementsAre(text));
  } else {
    EXPECT_EQ(lenient.message, text);
  }
}

INSTANTIATE_TEST_SUITE_P(, Diagnostics,
                         testing::ValuesIn(AllDiagnostics().begin(), AllDiagnostics().end()),
                         [](const auto& test) { return test.param.name; });

TEST(Checker, FindsRacesButNotUnwrittenMemoryWhenOnlyTiming) {
  EXPECT_THAT(RunKernel("read_after_write", {.timing_only = true}).message, HasSubstr("race"));
  EXPECT_EQ(RunKernel("unwritten_l2", {.timing_only = true}).verdict, Verdict::kPass);
}

TEST(Checker, SaysWhenAToleratedWriteHasSpoiledTheInputs) {
  EXPECT_TRUE(RunKernel("write_to_input", {.tolerate_hazards = true}).wrote_outside_outputs);
  EXPECT_FALSE(RunKernel("write_to_input", {}).wrote_outside_outputs);
  EXPECT_FALSE(RunKernel("matrix_past_input", {.tolerate_hazards = true}).wrote_outside_outputs);
}

TEST(Checker, AToleratedAssertionIsLogged) {
  EXPECT_EQ(RunKernel("failed_assertion", {.tolerate_hazards = true}).log,
            "assertion failed: IN == OUT\n");
}

TEST(Checker, KeepsTheCyclesOfAKernelThatRanToItsEnd) {
  EXPECT_TRUE(RunKernel("no_poll", {}).cycles);
  EXPECT_FALSE(RunKernel("read_after_write", {}).cycles);
}

}  // namespace
}  // namespace okk::bm1684
