// The input sets for outputs that are sums of products. See docs/contestant/rules.md.

#pragma once

#include <cstdint>
#include <vector>

#include "testcases/framework/inputs/input_set.h"

namespace okk {

// The outputs, as independent matrix products of factors from -1 to 1.
struct SumLayout {
  int64_t terms = 1;          // As the strict bound counts them.
  int64_t terms_present = 1;  // The most that one sum has, without those on padding.
  int64_t rows = 1;
  int64_t columns = 1;  // At least so many have any one term, and so many have terms_present.
  int64_t products = 1;
  int factors = 2;  // In each term. With one, each row is a sum of its own inputs.
  ElementType output = ElementType::kFloat32;
};

std::vector<InputSet> SumInputSets(const SumLayout& layout);

}  // namespace okk
