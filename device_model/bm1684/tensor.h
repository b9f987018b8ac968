// Where the elements of an operand lie. One description serves every layout: a matrix is a tensor
// of shape (rows, channels, 1, columns per channel) whose last channel may be narrower.

#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "device_model/bm1684/memory_map.h"

namespace okk::bm1684 {

// okk.h's dim4: a shape, or strides in elements.
struct Dim4 {
  int32_t n = 1, c = 1, h = 1, w = 1;

  int64_t elements() const { return int64_t{n} * c * h * w; }
  friend bool operator==(const Dim4&, const Dim4&) = default;
};

std::string ToString(const Dim4& dimensions);

struct ByteStrides {
  int64_t n = 0, c = 0, h = 0, w = 0;

  friend bool operator==(const ByteStrides&, const ByteStrides&) = default;
};

struct Tensor {
  Space space = Space::kLocal;
  // Consecutive channels lie on consecutive NPUs, and strides.c leads from channel c to c + 64.
  // Not so for system addresses, even those that point into local memory.
  bool across_npus = true;
  int element_bytes = 4;
  int64_t address = 0;  // From the start of the space. In local memory, npu * kNpuBytes + offset.
  Dim4 shape;
  ByteStrides strides;
  int32_t missing_columns = 0;  // How much narrower than shape.w the last channel is.

  int start_npu() const { return static_cast<int>(address / kNpuBytes); }
  int32_t channels_per_npu() const { return (start_npu() + shape.c + kNpus - 1) / kNpus; }
  int32_t Width(int32_t c) const { return shape.w - (c == shape.c - 1 ? missing_columns : 0); }
  int64_t elements() const {
    return shape.elements() - int64_t{shape.n} * shape.h * missing_columns;
  }

  // The address of element (0, c, 0, 0).
  int64_t ChannelAddress(int32_t c) const {
    if (!across_npus) return address + c * strides.c;
    const uint64_t place = static_cast<uint64_t>(address) / kNpuBytes + c;
    return static_cast<int64_t>(place % kNpus * kNpuBytes + address % kNpuBytes) +
           static_cast<int64_t>(place / kNpus) * strides.c;
  }

  int64_t Address(int32_t n, int32_t c, int32_t h, int32_t w) const {
    return ChannelAddress(c) + n * strides.n + h * strides.h + w * strides.w;
  }

  // The tightest range around the elements: of offsets within an NPU if the tensor lies across
  // NPUs, else of addresses.
  ByteRange Extent() const;

  // For a tensor in local memory: a range around its offsets within an NPU. It reaches past
  // kNpuBytes if the tensor runs on into the next NPU.
  ByteRange NpuOffsets() const;

  friend bool operator==(const Tensor&, const Tensor&) = default;
};

// False only if the two share no byte. Quick, and not exact.
bool MayOverlap(const Tensor& a, const Tensor& b);

// True only if no two elements share a byte. Quick, and not exact.
bool HasDistinctElements(const Tensor& tensor);

// Calls visit(address, bytes) for contiguous pieces that together cover the tensor.
template <class Visit>
void ForEachRun(const Tensor& tensor, Visit visit) {
  const auto& [n_stride, c_stride, h_stride, w_stride] = tensor.strides;
  for (int32_t c = 0; c < tensor.shape.c; ++c) {
    int64_t bytes = tensor.element_bytes;
    // A dimension that repeats the run or continues it needs no loop.
    const auto steps = [&bytes](int32_t count, int64_t stride) {
      if (stride != 0 && stride != bytes) return count;
      bytes += stride * (count - 1);
      return 1;
    };
    const int32_t columns = steps(tensor.Width(c), w_stride);
    const int32_t rows = steps(tensor.shape.h, h_stride);
    const int32_t images = steps(tensor.shape.n, n_stride);
    const int64_t start = tensor.ChannelAddress(c);
    for (int32_t n = 0; n < images; ++n) {
      for (int32_t h = 0; h < rows; ++h) {
        for (int32_t w = 0; w < columns; ++w) {
          visit(start + n * n_stride + h * h_stride + w * w_stride, bytes);
        }
      }
    }
  }
}

// Tensors across NPUs. Strides are in elements; without them the layout is the aligned one.
Tensor LocalTensor(int64_t address, const Dim4& shape, const std::optional<Dim4>& strides = {},
                   int element_bytes = 4);
Tensor CompactTensor(int64_t address, const Dim4& shape, int element_bytes = 4);
Tensor LocalMatrix(int64_t address, int32_t rows, int32_t columns, int32_t columns_per_channel);

// Without strides the tensor is dense.
Tensor SystemTensor(Space space, int64_t address, const Dim4& shape,
                    const std::optional<Dim4>& strides = {}, int element_bytes = 4);

}  // namespace okk::bm1684
