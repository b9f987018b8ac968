#include "testcases/framework/tensor_spec.h"

#include <functional>
#include <limits>
#include <numeric>

namespace okk {

std::string_view ElementTypeName(ElementType type) {
  constexpr std::array kNames = {"float32", "float16", "int8",  "uint8",
                                 "int16",   "uint16",  "int32", "uint32"};
  return kNames[static_cast<int>(type)];
}

ValueRange ValuesOf(ElementType type) {
  return VisitElementType(type, []<class T>(T /*element*/) -> ValueRange {
    if constexpr (std::is_same_v<T, HalfBits>) {
      return {-65504, 65504};
    } else {
      return {std::numeric_limits<T>::lowest(), std::numeric_limits<T>::max()};
    }
  });
}

int64_t TensorSpec::elements() const {
  return std::accumulate(dimensions.begin(), dimensions.end(), int64_t{1}, std::multiplies());
}

int64_t TensorSpec::bytes() const { return elements() * ElementBytes(type); }

}  // namespace okk
