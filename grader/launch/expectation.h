// An output that the user expects, and how close a kernel must come to it.

#pragma once

#include <optional>

#include "testcases/framework/comparison.h"
#include "testcases/framework/npy.h"

namespace okk {

// An element is right within absolute + relative * |expected|, as in numpy.allclose. A NaN or an
// infinity must be met by the same. Unless they are set, integers must be exact, and for floats
// `relative` follows from the type and `absolute` is that share of a typical expected element.
struct Closeness {
  std::optional<double> relative;
  std::optional<double> absolute;
};

struct Expectation {
  NpyArray values;  // Of any numeric type, and as many as the output has.
  Closeness closeness;

  Comparison Check(const TensorView& output, const WrittenBytes& written) const;
};

}  // namespace okk
