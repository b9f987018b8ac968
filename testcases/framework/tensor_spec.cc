#include "testcases/framework/tensor_spec.h"

#include <functional>
#include <numeric>

namespace okk {

int64_t TensorSpec::elements() const {
  return std::accumulate(dimensions.begin(), dimensions.end(), int64_t{1}, std::multiplies());
}

int64_t TensorSpec::bytes() const { return elements() * ElementBytes(type); }

}  // namespace okk
