#include "grader/leaderboard/http/occupancy.h"

#include <gtest/gtest.h>

#include <string>

namespace okk {
namespace {

class OccupancyTest : public testing::Test {
 protected:
  Occupancy::Ticket Enter(char name) {
    return occupancy_.Enter([this, name] { dropped_ += name; });
  }

  Occupancy occupancy_{3, 100};
  std::string dropped_;
};

TEST_F(OccupancyTest, ANewcomerDisplacesTheOldestThatIsNotBeingAnswered) {
  occupancy_.SetKept(Enter('a'), true);
  Enter('b');
  occupancy_.Leave(Enter('c'));
  Enter('d');
  EXPECT_EQ(dropped_, "");
  Enter('e');
  EXPECT_EQ(dropped_, "b");
}

TEST_F(OccupancyTest, BytesDisplaceOnlyThoseThatHoldSome) {
  Enter('a');
  const Occupancy::Ticket large = Enter('b');
  occupancy_.Hold(large, 90);
  occupancy_.Hold(large, 60);
  const Occupancy::Ticket last = Enter('c');
  occupancy_.Hold(last, 40);
  EXPECT_EQ(dropped_, "");
  occupancy_.Hold(last, 41);
  occupancy_.Hold(large, 100);
  occupancy_.Leave(large);
  EXPECT_EQ(dropped_, "b");
}

}  // namespace
}  // namespace okk
