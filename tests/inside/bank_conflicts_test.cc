// The conflicts that a profile shows, against the addresses in the kernel and its cycles.

#include "grader/profile/bank_conflicts.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "base/files.h"
#include "grader/profile/record.h"

namespace okk {
namespace {

Recording WithBuffersAt(int left, int right, int spare) {
  GradeOptions options{.defines = {fmt::format("LEFT={}", left), fmt::format("RIGHT={}", right),
                                   fmt::format("SPARE={}", spare)}};
  options.cases = [](const Problem& problem) {
    return std::vector{problem.ParseShape("64x128x1024")};
  };
  return RecordCase({"banks.c", ReadSource(ResourcePath("tests/inside/banks.c"))}, options);
}

TEST(BankConflictsTest, AreWhereTheAddressesMeetAndCostWhatTheCommandLoses) {
  const Recording apart = WithBuffersAt(56, 256, 96);
  EXPECT_TRUE(FindBankConflicts(apart.timeline).empty());

  struct Layout {
    int left, right, spare;
    unsigned banks;
    std::array<int, 2> starts;
    std::string_view payer;
  };
  for (const Layout& layout : {Layout{58, 256, 96, 0b10, {96, 58}, "okk_gdma_32bit_matrix_S2L"},
                               {0, 256, 236, 0, {}, ""},
                               {0, 180, 130, 0b100, {130, 180}, "okk_gdma_32bit_matrix_S2L"},
                               {58, 100, 256, 0b10, {58, 100}, "okk_bdc_matmul"}}) {
    SCOPED_TRACE(fmt::format("{} {} {}", layout.left, layout.right, layout.spare));
    const Recording run = WithBuffersAt(layout.left, layout.right, layout.spare);
    const std::vector<BankConflict> conflicts = FindBankConflicts(run.timeline);
    ASSERT_EQ(conflicts.size(), layout.banks == 0 ? 0 : 1);
    for (const auto& [events, uses, banks, cycles] : conflicts) {
      EXPECT_EQ(banks, layout.banks);
      EXPECT_EQ(run.timeline.events[events[0]].name, layout.payer);
      EXPECT_EQ(run.timeline.events[events[1]].name, "okk_bdc_matmul");
      EXPECT_EQ((std::array{uses[0].begin >> 10, uses[1].begin >> 10}), layout.starts);
      const Event& slowed = run.timeline.events[events[0]];
      const Event& plain = apart.timeline.events[events[0]];
      EXPECT_NEAR(cycles, (slowed.end - slowed.start) - (plain.end - plain.start), 2);
    }
  }
}

}  // namespace
}  // namespace okk
