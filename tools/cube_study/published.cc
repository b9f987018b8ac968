#include "tools/cube_study/published.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "tools/cube_study/kernel.h"

namespace okk::cube_study {
namespace {

struct CopyRow {
  bool to_l1;
  int rows;
  int columns;
  std::string pattern;  // As in copy.c.
  int width;
  bool fitted;
  double on_910;
  double on_950;
};

MatmulMeasurement Side(double published, const std::string& setup,
                       const std::vector<std::string>& defines = {}) {
  return {published, setup, defines};
}

// Where one setup is followed by a change, with the same sizes.
MatmulPair Change(const std::string& name, const ascend::Spec& chip, const std::string& shape,
                  const MatmulMeasurement& before, double after, const std::string& change) {
  return {name, &chip, shape, before, {after, before.setup + ";" + change, before.defines}};
}

MatmulPair Fitted(MatmulPair pair) {
  pair.fitted = true;
  return pair;
}

MatmulPair OnCores(MatmulPair pair) {
  pair.without_launch = true;
  return pair;
}

// Huawei's samples of its Matmul class, in asc-devkit, store fp32 and give each core a rectangle.
const std::string kMatmulClass = "store_fp32(plan); plan->pick_tile = rectangles";

std::vector<MatmulPair> TuningCases() {
  const ascend::Spec& chip = Chip910();
  const std::string twenty = "plan->cores = 20";
  const std::string twenty_nz = twenty + "; take_b_as_nz(plan)";
  const std::vector<std::string> n320 = {"TILE_N=320", "SLICE_K=32"};
  return {
      Fitted(Change("ShuffleK", chip, "768x6144x2048", Side(98.72, kMatmulClass, {"CORES_DOWN=6"}),
                    85.68, "use_shuffle_k(plan)")),
      Fitted(Change("B padded to NZ", chip, "1024x1024x4095",
                    Side(149.82, kMatmulClass, {"CORES_DOWN=8"}), 93.76,
                    "use_padding_nz(plan, &plan->b)")),
      OnCores(Change(
          "preload", chip, "128x512x24576",
          Side(30.88, "store_fp32(plan); use_resident_operand(plan)", {"TILE_N=128", "STEP_K=512"}),
          28.50, "use_preload(plan)")),
      OnCores(Change("diagonal order", chip, "30720x4096x1024", Side(867, "store_fp32(plan)"),
                     805.6, "plan->pick_tile = diagonals")),
      {"tile 256x128", &chip, "1024x6144x576:rc", Side(72.5, twenty),
       Side(48.6, twenty, {"TILE_M=256", "TILE_N=128"})},
      Fitted({"tile 320 wide, B in NZ", &chip, "20x16384x6144", Side(181.4, twenty_nz),
              Side(139.6, twenty_nz, n320)}),
      Fitted({"tile 320 wide, B in ND", &chip, "20x16384x6144", Side(238.8, twenty),
              Side(252.4, twenty, n320)}),
  };
}

// The steps of Huawei's sample matmul_high_performance. Where it has one K slice in L1, its MTE2
// and MTE1 times add up to the whole, which shows a single buffer there.
void AddLadder(const ascend::Spec& chip, const std::array<double, 5>& times,
               std::vector<MatmulPair>& pairs) {
  const std::string split = "plan->pick_tile = rectangles";
  const std::array<std::pair<std::string, MatmulMeasurement>, 5> rungs = {{
      {"", Side(times[0], "use_one_l1_buffer(plan); plan->cores = 1", {"STEP_K=64"})},
      {"all cores", Side(times[1], "use_one_l1_buffer(plan);" + split, {"STEP_K=64"})},
      {"several K slices a load", Side(times[2], split, {"STEP_K=128"})},
      {"L1 filled", Side(times[3], split)},
      {"L2 blocking", Side(times[4], "plan->pick_tile = rectangles_in_two_bands")},
  }};
  for (size_t i = 1; i < rungs.size(); ++i) {
    // The least cost of a row comes from the MTE2 times of the first two rungs.
    pairs.push_back({rungs[i].first, &chip, "8192x8192x8192:rc", rungs[i - 1].second,
                     rungs[i].second, /*fitted=*/i <= 2});
  }
}

void AddSamplesOf950(std::vector<MatmulPair>& pairs) {
  const ascend::Spec& chip = Chip950();
  pairs.push_back(Fitted({"two buffers and SWAT", &chip, "1024x2048x4096",
                          Side(86.87, "set_buffers(plan, 1)"), Side(49.738, "use_swat(plan)")}));
  pairs.push_back(Fitted(OnCores(Change("SWAT, from a picture", chip, "1024x1024x8192",
                                        Side(53.3, ""), 48.8, "use_swat(plan)"))));
  pairs.push_back(Change("A resident", chip, "64x256x9000", Side(12.86, ""), 12.565,
                         "use_resident_operand(plan)"));
  const std::vector<std::tuple<std::string, double, double>> tails = {
      {"1024x1024x1024", 14.95, 15.08}, {"2048x256x2048", 11.95, 12.09},
      {"2208x512x2048", 22.07, 18.65},  {"2208x1024x2048", 38.15, 30.51},
      {"1024x512x2368", 16.02, 12.00},  {"1024x1024x2368", 26.18, 19.82},
      {"1024x2048x2368", 45.88, 34.25}};
  for (const auto& [shape, before, after] : tails) {
    pairs.push_back(Change("tail split", chip, shape,
                           Side(before, "store_fp32(plan); use_swat(plan)", {"STEP_K=128"}), after,
                           "plan->pick_tile = split_tail"));
  }
}

}  // namespace

double CopyMeasurement::Simulate() const {
  ascend::Spec variant = *chip;
  if (l2_off) variant.timing.l2_mib = 0;
  return Kernel{"copy.c", defines}.Microseconds(shape, variant);
}

std::vector<CopyMeasurement> CopyMeasurements() {
  const std::vector<CopyRow> rows = {
      {true, 64, 256, "ONCE", 12288, true, 230.24, 190.52},
      {true, 64, 64, "ONCE", 12288, true, 300.70, 245.10},
      {true, 64, 256, "ONCE", 12287, true, 438.76, 206.61},
      {false, 1, 64, "ONCE", 12288, true, 564.84, 884.06},
      {false, 64, 64, "ONCE", 12288, false, 233.54, 208.64},
      {false, 64, 1024, "ONCE", 12288, true, 215.82, 188.52},
      {false, 64, 1024, "ONCE", 12287, true, 275.30, 192.07},
      {true, 64, 1024, "FOUR_TIMES", 12288, false, 899.34, 732.81},
      {true, 64, 1024, "FOUR_TIMES_A_QUARTER", 12288, true, 414.96, 390.35},
      {false, 64, 1024, "FOUR_TIMES", 12288, false, 828.06, 741.58},
      {false, 64, 1024, "FOUR_TIMES_A_QUARTER", 12288, true, 365.74, 354.95},
      {true, 256, 64, "ALL_IN_STEP", 512, true, 278.56, 369.99},
      {true, 256, 64, "ALL_STAGGERED", 512, false, 221.34, 187.35},
      {false, 128, 64, "ALL_IN_STEP", 512, false, 539.42, 342.29},
      {false, 128, 64, "ALL_STAGGERED", 512, false, 328.88, 335.64},
  };
  std::vector<CopyMeasurement> measurements;
  for (const ascend::Spec& chip : ascend::Specs()) {
    for (const CopyRow& row : rows) {
      // The sample data_copy turns L2 off where all cores read one small matrix.
      const bool shared = row.pattern.starts_with("ALL");
      measurements.push_back(
          {fmt::format("{} {}x{} of {}, {}", row.to_l1 ? "L1" : "UB", row.rows, row.columns,
                       row.width, row.pattern),
           &chip,
           fmt::format("{}x{}x1", shared ? 256 * chip.cube_cores : 12288, row.width),
           {fmt::format("TO_L1={:d}", row.to_l1), fmt::format("ROWS={}", row.rows),
            fmt::format("COLUMNS={}", row.columns), "PATTERN=" + row.pattern},
           shared,
           row.fitted,
           &chip == &Chip910() ? row.on_910 : row.on_950});
    }
  }
  return measurements;
}

double MatmulPair::Simulate(const MatmulMeasurement& side) const {
  std::vector<std::string> defines = side.defines;
  defines.push_back("SETUP=" + side.setup);
  return Kernel{"setup.c", defines}.Microseconds(shape, *chip) -
         (without_launch ? chip->timing.launch_us : 0);
}

std::string MatmulPair::Miss(double simulated_before, double simulated_after) const {
  if ((simulated_after < simulated_before) != (after.published < before.published)) return "sign";
  const double error = std::max(std::abs(simulated_before / before.published - 1),
                                std::abs(simulated_after / after.published - 1));
  return error > 0.2 ? fmt::format("{:.0f}% off", 100 * error) : "";
}

std::vector<MatmulPair> MatmulPairs() {
  std::vector<MatmulPair> pairs = TuningCases();
  AddLadder(Chip910(), {249467, 12284, 5040, 4157, 4088}, pairs);
  AddLadder(Chip950(), {130560, 4333, 2668, 2591, 2590}, pairs);
  AddSamplesOf950(pairs);
  return pairs;
}

}  // namespace okk::cube_study
