// An element-wise command as loops over host memory: channels, then n, then h, then rows along w.
// Dimensions that continue each other in every operand are merged, so that rows are long.

#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>

#include "device_model/bm1684/elementwise_command.h"
#include "device_model/bm1684/execute/chip_memory.h"

namespace okk::bm1684 {

// An operand in host memory. A constant is one whose strides are all zero.
struct Stream {
  const std::byte* base = nullptr;
  const Tensor* tensor = nullptr;

  // The same from index `n` on.
  Stream From(int64_t n) const { return {base + n * tensor->strides.n, tensor}; }
};

Stream ResultStream(const Tensor& result, ChipMemory& memory);

// What the input held before `result` was written. Points into its arguments.
Stream InputStream(const Tensor& input, const Tensor& result, ChipMemory& memory);
Stream InputStream(const ElementSource& input, const Tensor& result, ChipMemory& memory);

Stream ConstantStream(const uint32_t& bits);

// True only if no element of the result can change another. No stream may come from From().
bool AnyOrderWillDo(const Stream& result, std::initializer_list<Stream> inputs);

struct Rows {
  static constexpr int kMaxStreams = 5;

  // The first stream is the result.
  Rows(const Dim4& shape, std::initializer_list<Stream> operands);

  int32_t channels;
  int64_t images = 1, height = 1, width = 1;
  std::array<Stream, kMaxStreams> streams;
  std::array<ByteStrides, kMaxStreams> strides;
};

}  // namespace okk::bm1684
