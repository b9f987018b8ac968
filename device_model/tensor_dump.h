// A tensor of on-chip memory, as one OKK_DUMP saw it.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace okk {

struct TensorDump {
  enum class State : uint8_t {
    kWritten,
    kUnwritten,
    kTainted,  // Written, but made from something that was not.
  };

  std::string name;       // The kernel's own text: escape it before showing it.
  std::string place;      // Such as "k.c:12".
  std::string_view type;  // A literal, as NumPy spells it, such as "float32".
  std::vector<int64_t> shape;
  std::vector<double> values;  // In row-major order, and NaN where the state is not kWritten.
  std::vector<State> states;
};

}  // namespace okk
