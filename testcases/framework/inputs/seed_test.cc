#include "testcases/framework/inputs/seed.h"

#include <gtest/gtest.h>

#include "base/usage_error.h"

namespace okk {
namespace {

TEST(SeedTest, ReadsBackEvery128BitNumberAndNothingElse) {
  for (const char* text :
       {"0", "18446744073709551616", "340282366920938463463374607431768211455"}) {
    EXPECT_EQ(ToString(ParseSeed(text)), text);
  }
  EXPECT_EQ(ParseSeed("18446744073709551617").high, 1);
  for (const char* text : {"", "-1", "0x10", "1.5", "340282366920938463463374607431768211456"}) {
    EXPECT_THROW(ParseSeed(text), UsageError) << text;
  }
  EXPECT_NE(FreshSeed().high, FreshSeed().high);
}

}  // namespace
}  // namespace okk
