// Checks an output against its reference, and says where it is wrong.

#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "device_model/written_bytes.h"
#include "testcases/framework/rules.h"
#include "testcases/framework/tensor_spec.h"

namespace okk {

struct StoredElement {
  std::string name;  // Such as "output[2, 3]".
  int64_t byte = 0;  // From the start of its tensor.
};

struct Comparison {
  int64_t wrong = 0;
  // Empty if all is right. Otherwise the first line says how many elements are wrong and where
  // they cluster, and the next lines give a few values.
  std::string message;
  std::optional<StoredElement> first_stored;  // Of the wrong elements that were written.

  bool passed() const { return wrong == 0; }
};

// Whether the reference accepts every element, written or not.
bool AllRight(const TensorView& output, const Reference& reference);

// An element with a byte that is not `written` is wrong, whatever it holds.
Comparison Compare(const TensorView& output, const WrittenBytes& written,
                   const Reference& reference);

}  // namespace okk
