#include "device_model/bm1684/timing/fit.h"

#include <gtest/gtest.h>

#include <numeric>
#include <random>

namespace okk::bm1684 {
namespace {

// Times from a made-up board, on which reads and matmuls differ from the shipped model's.
class FitTest : public testing::Test {
 protected:
  FitTest() {
    board_.prices[kReadBurst] = 1.15;
    board_.prices[kMatmulStep] = 1.2;
    std::mt19937 random(1);
    std::uniform_real_distribution<double> counts(0, 1e6);
    for (Observation& observation : observations_) {
      for (int run = 0; run < 2; ++run) {
        Demand demand;
        demand.counts[kReadBurst] = counts(random);
        demand.counts[kMatmulStep] = counts(random);
        observation.runs.emplace_back().Add({Step::Kind::kCommand, 0, &demand});
      }
      observation.microseconds = observation.Predict(board_);
      all_.push_back(&observation);
    }
  }

  Timing board_;
  std::array<Observation, 20> observations_;
  std::vector<const Observation*> all_;
};

TEST_F(FitTest, RecoversABoardsParametersDespiteAnOutlier) {
  observations_[0].microseconds *= 2;
  const Timing fitted = Fit(all_, Timing());
  EXPECT_NEAR(fitted.prices[kReadBurst], 1.15, 0.02);
  EXPECT_NEAR(fitted.prices[kMatmulStep], 1.2, 0.02);
  EXPECT_EQ(fitted.prices[kL2Burst], Timing().prices[kL2Burst]);
}

TEST_F(FitTest, StartingValuesOfFittedParametersDoNotMatter) {
  EXPECT_EQ(Fit(all_, board_).prices, Fit(all_, Timing()).prices);
}

TEST_F(FitTest, CrossValidationCannotLearnAHeldOutTime) {
  const std::vector<double> errors = CrossValidate(all_, Timing(), 5, 1);
  EXPECT_LT(std::reduce(errors.begin(), errors.end()) / errors.size(), 0.01);
  // Only this observation has series terms, so only a fit that saw it can predict it.
  Demand demand;
  demand.counts[kSeriesTerm] = 1e7;
  observations_[0].runs.resize(1);
  observations_[0].runs[0].Add({Step::Kind::kCommand, 0, &demand});
  board_.prices[kSeriesTerm] = 5;
  observations_[0].microseconds = observations_[0].Predict(board_);
  EXPECT_NEAR(observations_[0].Predict(Fit(all_, Timing())) / observations_[0].microseconds, 1,
              0.03);
  EXPECT_GT(CrossValidate(all_, Timing(), 5, 1)[0], 0.4);
}

}  // namespace
}  // namespace okk::bm1684
