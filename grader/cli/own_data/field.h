// The text of one --arg, such as "int32:8" or "out:y.npy:float32:8x100".

#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "grader/launch/arguments.h"

namespace okk {

struct Field {
  std::string text;
  std::optional<ScalarArgument> scalar;  // Otherwise it is a tensor's address.
  TensorSpec spec;                       // An input's type and shape are for its file to say.
  std::string source;                    // The file that it is read from, if any.
  std::string destination;               // And the one that it is saved to.
};

// Opens no file. Throws UsageError.
Field ParseField(std::string_view text);

}  // namespace okk
