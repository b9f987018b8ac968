// Holds every published figure of docs/evidence/cube-chip.md, misses included.

#include "tools/cube_study/published.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <numeric>

namespace okk::cube_study {
namespace {

using testing::ElementsAre;

std::string Label(const auto& measurement) {
  return fmt::format("{} {}, {}", measurement.chip->name, measurement.name,
                     measurement.fitted ? "fitted" : "predicted");
}

TEST(PublishedTest, CopiesAgreeButForFiveWhereAllCoresReadOneMatrix) {
  std::map<bool, std::vector<double>> errors;  // By whether they were fitted.
  std::vector<std::string> misses;
  for (const CopyMeasurement& copy : CopyMeasurements()) {
    const double error = copy.Simulate() / copy.published - 1;
    errors[copy.fitted].push_back(std::abs(error));
    if (std::abs(error) > 0.2)
      misses.push_back(fmt::format("{}: {:+.0f}%", Label(copy), 100 * error));
  }
  const auto mean = [](const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / values.size();
  };
  EXPECT_EQ(errors[true].size(), 18);
  EXPECT_NEAR(mean(errors[true]), 0.079, 0.002);
  EXPECT_EQ(errors[false].size(), 12);
  EXPECT_NEAR(mean(errors[false]), 0.137, 0.002);
  EXPECT_THAT(misses, ElementsAre("910b1 L1 256x64 of 512, ALL_IN_STEP, fitted: -40%",
                                  "910b1 L1 256x64 of 512, ALL_STAGGERED, predicted: -33%",
                                  "910b1 UB 128x64 of 512, ALL_IN_STEP, predicted: -60%",
                                  "910b1 UB 128x64 of 512, ALL_STAGGERED, predicted: -36%",
                                  "950pr L1 256x64 of 512, ALL_IN_STEP, fitted: -46%"));
}

TEST(PublishedTest, PairsAgreeButForSix) {
  std::map<bool, int> counts;
  std::vector<std::string> misses;
  for (const MatmulPair& pair : MatmulPairs()) {
    ++counts[pair.fitted];
    const std::string miss = pair.Miss(pair.Simulate(pair.before), pair.Simulate(pair.after));
    if (!miss.empty()) misses.push_back(fmt::format("{}, {}: {}", Label(pair), pair.shape, miss));
  }
  EXPECT_EQ(counts[true], 10);
  EXPECT_EQ(counts[false], 15);
  EXPECT_THAT(misses,
              ElementsAre("910b1 preload, predicted, 128x512x24576: 27% off",
                          "910b1 diagonal order, predicted, 30720x4096x1024: sign",
                          "950pr all cores, fitted, 8192x8192x8192:rc: 59% off",
                          "950pr several K slices a load, fitted, 8192x8192x8192:rc: 28% off",
                          "950pr L2 blocking, predicted, 8192x8192x8192:rc: sign",
                          "950pr tail split, predicted, 1024x1024x1024: sign"));
}

}  // namespace
}  // namespace okk::cube_study
