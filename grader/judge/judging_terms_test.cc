#include "grader/judge/judging_terms.h"

#include <gmock/gmock.h>

#include "base/files.h"
#include "device_model/devices.h"
#include "testcases/problems.h"

namespace okk {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(JudgingTermsTest, CoverTheProblemsOwnGoldenResultsAndSdkAndNoOthers) {
  const Problem& softmax = FindProblem("softmax");
  const std::string terms =
      JudgingTerms(softmax, *MakeDevice("bm1684"), softmax.Cases(), Rules::kStrict);
  const auto golden = [](const std::string& name) {
    return ReadFile(ResourcePath("tests/golden/results/" + name + ".txt"));
  };
  for (const char* own : {"softmax", "bm1684", "bm1684.vendor"})
    EXPECT_THAT(terms, HasSubstr(golden(own)));
  for (const char* other : {"matmul", "910b1"}) EXPECT_THAT(terms, Not(HasSubstr(golden(other))));
  EXPECT_THAT(terms, HasSubstr("okk_bdc_matmul"));
  EXPECT_THAT(terms, Not(HasSubstr("cube_mmad")));
}

TEST(JudgingTermsTest, FollowTheCasesTheRulesAndTheTiming) {
  const Problem& matmul = FindProblem("matmul");
  const std::string edited = testing::TempDir() + "timing.toml";
  WriteFile(edited, "instruction = 1\n");
  const auto terms = [&](const char* shape, Rules rules,
                         const std::optional<std::filesystem::path>& timing) {
    return JudgingTerms(matmul, *MakeDevice("bm1684", timing),
                        {{"0", matmul.ParseShape(shape).shape}}, rules);
  };
  const std::string usual = terms("8x8x8", Rules::kStrict, {});
  EXPECT_EQ(terms("8x8x8", Rules::kStrict, {}), usual);
  EXPECT_NE(terms("8x8x9", Rules::kStrict, {}), usual);
  EXPECT_NE(terms("8x8x8", Rules::kContest2022, {}), usual);
  EXPECT_NE(terms("8x8x8", Rules::kStrict, edited), usual);
}

}  // namespace
}  // namespace okk
