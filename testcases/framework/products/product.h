// The reference for every output that is a sum of products, under both rule sets. A problem states
// its operator as a matrix product, whose operands are read a block at a time and never copied
// whole. So a convolution is the product of its weights with a matrix of its windows.

#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "testcases/framework/inputs/input_set.h"
#include "testcases/framework/rules.h"
#include "testcases/framework/tensor_spec.h"

namespace okk {

struct IndexRange {
  int64_t start = 0;
  int64_t size = 0;

  int64_t end() const { return start + size; }
};

// Writes a block of a matrix to `out`, with its rows `stride` apart. Any thread may call it.
using BlockReader =
    std::function<void(IndexRange rows, IndexRange columns, float* out, int64_t stride)>;

// Read a row-major matrix that is `width` wide.
BlockReader DenseReader(std::span<const float> matrix, int64_t width);
BlockReader DenseReader(std::span<const HalfBits> matrix, int64_t width);

// [rows, depth] times [depth, columns]. The 2022 rules add the terms in order of depth.
struct Product {
  int64_t rows = 0;
  int64_t depth = 0;
  int64_t columns = 0;
  BlockReader left;
  BlockReader right;

  // The columns fall into `images` equal parts, each a row-major matrix in the output.
  int64_t images = 1;
  int64_t first_output = 0;
  int64_t image_stride = 0;
};

// The reference of an output that is one product.
std::vector<Reference> SolveProduct(const Product& product, const Inputs& inputs, Rules rules,
                                    ElementType output_type = ElementType::kFloat32);

// The same for `count` products of one size, which share the output. Any thread may call `product`.
std::vector<Reference> SolveProducts(int64_t count, const std::function<Product(int64_t)>& product,
                                     const Inputs& inputs, Rules rules,
                                     ElementType output_type = ElementType::kFloat32);

}  // namespace okk
