#include "tools/cube_study/random_shapes.h"

#include <cmath>
#include <random>

#include "tools/cube_study/kernel.h"

namespace okk::cube_study {

std::vector<std::string> RandomShapes(int count, int largest, uint32_t seed) {
  std::mt19937 random(seed);  // Whose numbers the standard fixes, unlike those of distributions.
  const auto size = [&] {
    return static_cast<int32_t>(std::lround(std::pow(largest, random() * 0x1p-32)));
  };
  const auto order = [&] { return static_cast<int32_t>(random() % 2); };
  std::vector<std::string> shapes(count);
  for (std::string& shape : shapes) {
    shape = CubeMatmul().FormatShape({size(), size(), size(), order(), order()});
  }
  return shapes;
}

std::vector<ShapeResult> CompareKernels(const std::vector<std::string>& shapes) {
  std::vector<ShapeResult> results(shapes.size());
  for (const std::string& name : ShippedKernels()) {
    const Kernel kernel{name};
    for (size_t i = 0; i < shapes.size(); ++i) {
      ShapeResult& result = results[i];
      const double time = kernel.Microseconds(shapes[i]);
      if (name == "basic.c") {
        result = {shapes[i], time, 0, name, time};
      } else if (name == "best.c") {
        result.best = time;
      } else if (time < result.single) {
        result.fastest_single = name;
        result.single = time;
      }
    }
  }
  return results;
}

}  // namespace okk::cube_study
