// Compares best.c with the single techniques on shapes that nobody chose.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace okk::cube_study {

// Each size is log-uniform from 1 to `largest`, and each operand as likely row- as column-major.
std::vector<std::string> RandomShapes(int count, int largest, uint32_t seed);

// Simulated microseconds on the 910B1.
struct ShapeResult {
  std::string shape;
  double basic = 0;
  double best = 0;
  std::string fastest_single;
  double single = 0;
};

std::vector<ShapeResult> CompareKernels(const std::vector<std::string>& shapes);

}  // namespace okk::cube_study
