// What problem.toml says. docs/organiser/problem-format.md defines every key.

#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "testcases/framework/folder/expression.h"
#include "testcases/framework/folder/problem_folder.h"
#include "testcases/framework/folder/shape_notation.h"
#include "testcases/framework/tensor_spec.h"

namespace okk {

inline constexpr int kMaxReferenceSeconds = 60;

// In the order of Role.
inline constexpr std::array<std::string_view, 4> kRoleNames = {"input", "output", "both",
                                                               "workspace"};

// A tensor for any shape. Expressions see the integer arguments, and then the derived values.
struct TensorRule {
  TensorSpec spec;  // Without its dimensions.
  std::vector<Expression> sides;
  std::vector<Expression> integer_range;  // Both ends, unless `spec` has the range.
};

struct Requirement {
  Expression holds;
  std::string message;  // Each {NAME} stands for that integer.
};

// For outputs that are sums of products: see SumLayout.
struct SumsRule {
  Expression terms{1};
  Expression rows{1};
  Expression columns{1};
};

// What a kernel may spend on each part of a case, in the units of Budget. An author need not think
// of them, so they leave room for dozens of passes over the data.
struct AllowanceRates {
  double per_byte = 32;
  double per_row = 1000;  // Short rows are slow for any kernel.
  double per_mac = 4;
};

struct Definition {
  std::string title;
  int difficulty = 5;
  std::vector<std::string> devices = {"bm1684"};  // The default first.
  std::string example;                            // A shape that the starter passes.
  int example_line = 0;
  ShapeNotation notation;
  std::vector<std::string> integers;  // The names that expressions know.
  std::vector<Expression> derived;
  std::vector<Requirement> requirements;
  std::vector<TensorRule> tensors;
  std::optional<Expression> bytes;
  Expression macs;
  std::optional<SumsRule> sums;
  int64_t max_macs = 40'000'000'000;  // Keeps the reference to seconds.
  int reference_seconds = 10;
  AllowanceRates allowance;
};

// Throws UsageError with the file, the line and the cause.
Definition ReadDefinition(const ProblemFolder& folder);

}  // namespace okk
