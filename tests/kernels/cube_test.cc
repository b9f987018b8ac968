// The shipped kernels on the cube chip. One binary holds all tests, so that each compiles once.

#include <gtest/gtest.h>

#include <map>

#include "base/usage_error.h"
#include "device_model/ascend/ascend.h"
#include "tools/cube_study/random_shapes.h"
#include "tools/cube_study/techniques.h"

namespace okk::cube_study {
namespace {

Instance SeededInstance(const std::string& shape, const ascend::Spec& chip = Chip910()) {
  Instance instance(CubeMatmul(), CubeMatmul().ParseShape(shape).shape,
                    ascend::MakeAscend(chip)->Open());
  instance.Fill({1, 2}, Rules::kStrict);
  return instance;
}

void ExpectRightAnswer(const Kernel& kernel, const std::string& shape,
                       const ascend::Spec& chip = Chip910()) {
  SCOPED_TRACE(kernel.file + " on " + shape);
  Instance instance = SeededInstance(shape, chip);
  const RunResult result = kernel.Run(instance);
  ASSERT_EQ(result.message, "");
  EXPECT_EQ(instance.Compare().message, "");
}

TEST(CubeKernelsTest, AllPassRaggedShapesInEveryOrder) {
  for (const std::string& file : ShippedKernels()) {
    ExpectRightAnswer({file}, "257x300x515:cc");
    ExpectRightAnswer({file}, "300x530x270", Chip950());
  }
  for (const std::string& shape : RandomShapes(24, 1024, 7)) ExpectRightAnswer({"best.c"}, shape);
}

TEST(CubeKernelsTest, EachPassesWhereItsOwnPathsRun) {
  const std::map<std::string, std::vector<std::string>> shapes = {
      {"resident.c", {"200x20x13000", "200x300x6700:cc", "7000x300x100"}},
      {"preload.c", {"900x300x1030:cr"}},
      {"shuffle_k.c", {"130x1300x600:rc"}},
      {"swat.c", {"1700x20x700"}},  // Three windows, the last of six rows.
      {"padding_block_nd.c", {"3x40x65537"}},
      {"padding_nz.c", {"30000x15x3", "30000x35x3", "5x30000x33:cr"}},
      {"small_reads.c", {"1x700x1:cr", "3x517x40", "300x16x16", "70x1x70"}},
      {"vector.c", {"1x1000x300", "1x700x300:cc", "300x900x1", "1x9x13000", "70x1x2100", "1x1x1"}},
      {"double_buffer.c", {"3x40x65537"}},
  };
  for (const auto& [file, list] : shapes) {
    for (const std::string& shape : list) ExpectRightAnswer({file}, shape);
  }
}

TEST(CubeKernelsTest, FallsBackToOneBufferWhereTwoDoNotFit) {
  ExpectRightAnswer({"preload.c", {"STEP_K=512", "SLICE_K=128"}}, "130x1100x260");
}

TEST(CubeKernelsTest, EachTechniqueWinsOnlyWhereItShould) {
  for (const Trial& trial : Trials()) {
    SCOPED_TRACE(trial.technique + " on " + trial.shape);
    const double gain = 1 - trial.with.Microseconds(trial.shape, *trial.chip) /
                                trial.without.Microseconds(trial.shape, *trial.chip);
    if (trial.should_win) {
      EXPECT_GT(gain, 0.05);
    } else {
      EXPECT_LT(gain, 0.03);
    }
  }
}

// The model must not know a technique: without the mechanism behind it, the gain has to vanish.
TEST(CubeKernelsTest, AGainGoesWithItsMechanism) {
  const auto gain = [](const Kernel& with, const char* shape, const ascend::Spec& chip) {
    const Kernel without{"double_buffer.c", with.defines};
    return 1 - with.Microseconds(shape, chip) / without.Microseconds(shape, chip);
  };
  ascend::Spec deep_queues = Chip910();
  deep_queues.timing.queue_depth = 1024;
  EXPECT_LT(gain({"preload.c", {"SLICE_K=16"}}, "1536x2048x2048", deep_queues), 0.01);
  ascend::Spec free_sharing = Chip910();
  free_sharing.timing.slowdown_per_other_reader = 0;
  EXPECT_LT(gain({"shuffle_k.c"}, "768x6144x2048", free_sharing), 0.01);
  ascend::Spec fast_hbm = Chip950();
  fast_hbm.timing.hbm_tb_per_second = 100;
  fast_hbm.timing.missed_conversion_byte = fast_hbm.timing.slowdown_per_other_reader = 0;
  EXPECT_LT(gain({"swat.c"}, "1024x1024x8192", fast_hbm), 0.01);
  ascend::Spec any_alignment = Chip910();
  any_alignment.timing.misaligned_row = any_alignment.timing.misaligned_read_byte = 0;
  EXPECT_LT(gain({"padding_nd.c"}, "1024x1024x4095", any_alignment), 0.01);
}

TEST(CubeKernelsTest, BestKeepsUpWithTheSingleTechniques) {
  for (const ShapeResult& result : CompareKernels(RandomShapes(8, 4096, 3))) {
    EXPECT_LE(result.best, 1.05 * result.single) << result.shape;
  }
}

TEST(CubeKernelsTest, BestIsWithinTwoPercentOfThemOnEveryCase) {
  std::vector<std::string> shapes;
  for (const Case& one : CubeMatmul().Cases())
    shapes.push_back(CubeMatmul().FormatShape(one.shape));
  for (const ShapeResult& result : CompareKernels(shapes)) {
    EXPECT_LE(result.best, 1.02 * result.single) << result.shape;
  }
}

TEST(CubeMatmulTest, RejectsAnAnswerThatIsTwoHalfPrecisionStepsOff) {
  Instance instance = SeededInstance("16x64x16");
  Kernel{"basic.c"}.Run(instance);
  ASSERT_TRUE(instance.Compare().passed());
  int64_t changed = 0;
  for (uint16_t& element : instance.View(0).As<uint16_t>()) {
    if ((element & 0x7FFF) < 0x3C00) continue;  // Below 1, the error of the sum may be larger.
    element += 2;
    ++changed;
  }
  EXPECT_GT(changed, 100);
  EXPECT_EQ(instance.Compare().wrong, changed);
}

TEST(CubeMatmulTest, ReadsTheOrdersOfAShape) {
  EXPECT_EQ(CubeMatmul().ParseShape("2x3x4").shape, (Shape{2, 3, 4, 0, 0}));
  EXPECT_EQ(CubeMatmul().ParseShape("2X3x4 : CR").shape, (Shape{2, 3, 4, 1, 0}));
  for (const char* text : {"", "2x3", "2x3x4x1x1", "2x3x4:", "2x3x4:r", "2x3x4:rx", "2x3x4:rr:c"}) {
    EXPECT_THROW(CubeMatmul().ParseShape(text), UsageError) << text;
  }
}

}  // namespace
}  // namespace okk::cube_study
