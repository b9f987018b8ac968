// The text at the start of a .npy file, which is a dictionary in Python's syntax.

#pragma once

#include <string_view>
#include <vector>

#include "testcases/framework/npy.h"

namespace okk {

struct NpyLayout {
  NpyType type;
  bool swapped = false;  // The byte order is not the host's.
  bool fortran_order = false;
  std::vector<int64_t> dimensions;
};

// Throws UsageError.
NpyLayout ParseNpyHeader(std::string_view text);

}  // namespace okk
