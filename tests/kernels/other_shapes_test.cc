// The starter kernels, and the shipped kernels other than matmul's on shapes that are not
// the contest's: chosen ones for each way through their planners, and seeded random ones.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "base/usage_error.h"
#include "grader/judge/judge.h"
#include "testcases/problems.h"

namespace okk {
namespace {

void ExpectPassOn(const std::vector<Solution>& solutions, const std::vector<Case>& cases) {
  const std::vector<CaseResult> results =
      Grade(solutions, {.seed = {1, 2}, .cases = [&](const Problem&) { return cases; }});
  EXPECT_GE(results.size(), cases.size());
  for (const CaseResult& result : results) {
    EXPECT_EQ(result.verdict, Verdict::kPass) << result.case_name << ": " << result.message;
    EXPECT_TRUE(result.warnings.empty()) << result.case_name << ": " << result.warnings[0];
  }
}

// Random fields are at most `largest`, and mostly far smaller.
void ExpectShippedKernelToPass(const std::string& name, const std::vector<std::string>& chosen,
                               int largest) {
  constexpr size_t kRandomShapes = 20;
  const Problem& problem = FindProblem(name);
  std::vector<Case> cases;
  cases.reserve(chosen.size() + kRandomShapes);
  for (const std::string& text : chosen) cases.push_back(problem.ParseShape(text));
  for (std::mt19937 random(1); cases.size() < chosen.size() + kRandomShapes;) {
    Shape shape;
    for (const ShapeField& field : problem.fields()) {
      const int span = std::min(field.max - field.min + 1, largest);
      shape.push_back(field.min + (random() % span >> random() % 6));
    }
    try {
      const Case drawn = problem.ParseShape(problem.FormatShape(shape));
      const Work work = problem.LeastWork(shape);
      if (work.macs < 20'000'000 && problem.HostBytes(shape) < 8'000'000) cases.push_back(drawn);
    } catch (const UsageError&) {  // The window does not fit, or the shape is too large.
    }
  }
  ExpectPassOn(ShippedSolutions(problem), cases);
}

TEST(OtherShapesTest, EveryStarterPassesItsExample) {
  for (const Problem* problem : AllProblems()) {
    SCOPED_TRACE(problem->name());
    ExpectPassOn({{"starter.c", {"starter.c", {{"starter.c", problem->StarterKernel()}}}}},
                 {problem->ParseShape(problem->ExampleShape())});
  }
}

TEST(OtherShapesTest, Conv2dPassesOtherShapes) {
  ExpectShippedKernelToPass(
      "conv2d",
      {
          "1x1x1x1x1",
          "4x3x16x64x64,kernel=3,pad=1,stride=2",         // Stacked.
          "4x3x16x40x48,kernel=7,pad=3",                  // Folded, in phases,
          "3x2x9x33x200,kernel=5,pad=7,stride=2",         // of which the last row has only one.
          "2x3x97x51x51,kernel=11,stride=4",              // Folded.
          "2x64x70x31x33,stride=2x3",                     // Compacted.
          "2x320x512x28x16,kernel=3,pad=12,dilation=12",  // Bands, and slices of channels.
          "1x3x5x9x20,kernel=2,pad=15,dilation=4",        // Bands of padding.
          "3x129x131x9x9,kernel=3,pad=1",                 // Ragged slots.
          "1x4100x2x3x3",                                 // Past one command,
          "1x2x4100x3x3",                                 // in either channels,
          "1x2x2x2x5000,kernel=2x3,pad=1",                // in width
          "1x2x2x5000x2,kernel=1x2,pad=1",                // and in height.
          "1x1x1x1x1,pad=1,stride=2",                     // Only padding.
          "1x65x2x212x214,kernel=15,dilation=15",         // The largest window.
      },
      200);
}

TEST(OtherShapesTest, DepthwisePassesOtherShapes) {
  ExpectShippedKernelToPass("depthwise",
                            {
                                "1x1x1x1",
                                "4x3x121x130,kernel=7,pad=3,stride=2",  // Bands,
                                "1x2x7x9000,kernel=3,pad=15",           // some only of padding.
                                "3x130x30x30,kernel=3,pad=1",
                                "1x33x300x200,kernel=3,pad=1",
                                "1x4100x3x3,kernel=2",
                                "1x600x15x16,kernel=15",
                                "1x1x1x1,pad=1,stride=2",
                                "1x1x300x400,kernel=15,dilation=15",
                            },
                            200);
}

TEST(OtherShapesTest, SoftmaxPassesOtherShapes) {
  ExpectShippedKernelToPass(
      "softmax",
      {"1x1x1x1", "1x2047x1x1", "6133x21x1x1", "200x2047x1x1", "131x2049x1x1", "2x32768x1x1",
       "2x4033x5x7", "1x40x70x70", "5000x3x2x2", "2x31x300x151"},
      400);
}

TEST(OtherShapesTest, AvgPoolPassesOtherShapes) {
  ExpectShippedKernelToPass(
      "avg_pool",
      {
          "1x1x1x1",
          "2x3x300x301,kernel=5,pad=2,stride=2,ceil_mode=1",    // Tiles of rows,
          "1x2x3x5000,kernel=2x3,pad=1",                        // of columns
          "2x4100x3x3,kernel=2,pad=1,count_include_pad=1",      // and of channels.
          "1x2x60x70,kernel=20,pad=3,stride=17x2,ceil_mode=1",  // A long stride,
          "1x2x40x40,kernel=30,pad=15,stride=7,ceil_mode=1,count_include_pad=1",  // padding
          "2x70x4x2100,kernel=3x2099,pad=1,stride=2",                             // and window.
          "1x1x16384x2,kernel=16384x1",
          "7x1501x3x5,kernel=5x7,pad=1,count_include_pad=1",         // Runs of small planes.
          "3x301x32x48,kernel=16,stride=16",                         // Bands.
          "9x1001x4x5,kernel=4,pad=2x1x3x0,stride=1x2,ceil_mode=1",  // Planes in a batch, with
                                                                     // uneven edges.
      },
      60);
}

TEST(OtherShapesTest, ReduceSumPassesEveryChoiceOfAxes) {
  std::vector<std::string> shapes;
  for (const std::string sides :
       {"1x1x1x1", "3x70x5x9", "2x3x30x2100", "2x2x2100x3", "3x4100x2x2"}) {
    for (int summed = 1; summed < 16; ++summed) {
      std::string axes;
      for (int axis = 0; axis < 4; ++axis) {
        if ((summed >> axis & 1) != 0) axes += (axes.empty() ? "" : "x") + std::to_string(axis);
      }
      shapes.push_back(fmt::format("{},axes={}", sides, axes));
    }
  }
  // Several pieces of blocks, of strips and of long sums.
  shapes.insert(shapes.end(), {"3x3001x1x30,axes=3", "1x5003x7x7,axes=2", "2x1x9x65000,axes=2",
                               "1x1x1600x2100,axes=2", "3x5x7x9001,axes=2x3"});
  ExpectShippedKernelToPass("reduce_sum", shapes, 200);
}

TEST(OtherShapesTest, Rgb2bgrPassesOtherShapes) {
  ExpectShippedKernelToPass("rgb2bgr", {"1", "16384", "16385", "524280", "524281"}, 100'000);
}

TEST(OtherShapesTest, TransposePassesEveryOrder) {
  std::vector<std::string> shapes;
  std::string order = "0123";
  do {
    for (const char* sides : {"2x3x5x7", "4x1x6x1", "2x1x800x700"}) {
      shapes.push_back(fmt::format("{},order={}", sides, fmt::join(order, "x")));
    }
  } while (std::ranges::next_permutation(order).found);
  // Many matrices: whole, and in tiles. Few matrices with a second batch side.
  shapes.insert(shapes.end(), {"130x70x3x5,order=0x2x3x1", "11x300x15x15,order=0x2x3x1",
                               "3x101x2x517,order=2x0x3x1"});
  ExpectShippedKernelToPass("transpose", shapes, 60);
}

}  // namespace
}  // namespace okk
