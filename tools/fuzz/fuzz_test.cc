#include <gtest/gtest.h>

#include <random>
#include <vector>

#include "tools/fuzz/bodies.h"
#include "tools/fuzz/parser_bodies.h"

namespace okk {
namespace {

int AcceptedSteps(int (*body)(FuzzInput), int inputs, size_t bytes_each) {
  std::mt19937 random(1);
  std::vector<uint8_t> bytes(bytes_each);
  int accepted = 0;
  for (int input = 0; input < inputs; ++input) {
    for (uint8_t& byte : bytes) byte = random();
    EXPECT_NO_THROW(accepted += body(FuzzInput(bytes))) << "input " << input;
  }
  return accepted;
}

TEST(FuzzTest, Calls) { EXPECT_GT(AcceptedSteps(FuzzCalls, 60, 4096), 1000); }
TEST(FuzzTest, Cube) { EXPECT_GT(AcceptedSteps(FuzzCube, 200, 4096), 1000); }
TEST(FuzzTest, Program) { EXPECT_GT(AcceptedSteps(FuzzProgram, 60, 128), 5); }
TEST(FuzzTest, Ring) { EXPECT_GT(AcceptedSteps(FuzzRing, 1000, 512), 1000); }
TEST(FuzzTest, Npy) { EXPECT_GT(AcceptedSteps(FuzzNpy, 20000, 64), 2000); }
TEST(FuzzTest, Options) { EXPECT_GT(AcceptedSteps(FuzzOptions, 10000, 32), 500); }

}  // namespace
}  // namespace okk
