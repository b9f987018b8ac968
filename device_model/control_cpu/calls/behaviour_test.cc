#include "device_model/control_cpu/calls/behaviour.h"

#include <gtest/gtest.h>

namespace okk {
namespace {

uint64_t HashOf(int index, const std::vector<uint32_t>& words) {
  const CallLayout layout{"copy",
                          {{ParameterLayout::Kind::kWord}, {ParameterLayout::Kind::kPointer, 2}}};
  return ExtendBehaviour(0, layout, {index, words});
}

TEST(BehaviourTest, IsTheSameInEveryBuild) {
  EXPECT_EQ(HashOf(0, {1, 2, 3, 4}), 0xdc1730d8d582941U);
}

TEST(BehaviourTest, FollowsTheArgumentsButNotWhereTheyOrTheCallLie) {
  EXPECT_EQ(HashOf(0, {1, 2, 3, 4}), HashOf(7, {1, 99, 3, 4}));
  EXPECT_NE(HashOf(0, {1, 2, 3, 4}), HashOf(0, {1, 2, 4, 3}));
}

}  // namespace
}  // namespace okk
