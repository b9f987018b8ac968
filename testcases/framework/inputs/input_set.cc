#include "testcases/framework/inputs/input_set.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace okk {

const TensorView& Inputs::operator[](std::string_view name) const {
  for (const TensorView& tensor : tensors) {
    if (tensor.spec->name == name) return tensor;
  }
  throw std::out_of_range("the problem has no input named " + std::string(name));
}

int TriesToCatch(double miss_chance) {
  return std::max(1,
                  static_cast<int>(std::ceil(std::log(kLuckyPassChance) / std::log(miss_chance))));
}

}  // namespace okk
