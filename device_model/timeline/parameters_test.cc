#include "device_model/timeline/parameters.h"

#include <gtest/gtest.h>

#include "base/files.h"
#include "base/usage_error.h"

namespace okk {
namespace {

class ParametersTest : public testing::Test {
 protected:
  // Returns the error, if there is one.
  std::string Load(std::string_view text) {
    const std::string path = testing::TempDir() + "timing.toml";
    WriteFile(path, text);
    try {
      LoadParameters(path, parameters_);
      return "";
    } catch (const UsageError& error) {
      return error.what();
    }
  }

  double launch_ = 100;
  double rate_ = 2.5;
  const std::vector<Parameter> parameters_{
      {"launch", &launch_, "cycles", Parameter::Origin::kFitted, 10, 1000},
      {"rate", &rate_, "bytes/cycle", Parameter::Origin::kAssumed, 1, 4}};
};

TEST_F(ParametersTest, ReadsWhatItWrites) {
  const std::string text = FormatParameters(parameters_);
  launch_ = rate_ = 0;
  EXPECT_EQ(Load(text), "");
  EXPECT_EQ(launch_, 100);
  EXPECT_EQ(rate_, 2.5);
}

TEST_F(ParametersTest, AWindowsFileChangesOnlyWhatItNames) {
  EXPECT_EQ(Load("\xEF\xBB\xBFrate = 3\r\n\r\n"), "");
  EXPECT_EQ(launch_, 100);
  EXPECT_EQ(rate_, 3);
}

TEST_F(ParametersTest, RefusalsNameTheLineAndTheCause) {
  EXPECT_TRUE(Load("\nlunch = 1").ends_with(":2: this device has no parameter \"lunch\""));
  for (const char* text : {"rate = 0", "rate = nan", "rate = 1e9", "rate = 'fast'"}) {
    EXPECT_TRUE(Load(text).ends_with(":1: rate must be a number from 0.1 to 40 (bytes/cycle)"));
  }
  EXPECT_NE(Load("rate 3").find("timing.toml:1: "), std::string::npos);
}

}  // namespace
}  // namespace okk
