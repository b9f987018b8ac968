#include "device_model/bm1684/tensor.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace okk::bm1684 {
namespace {

ByteRange Stretch(ByteRange range, int64_t count, int64_t stride) {
  (stride < 0 ? range.begin : range.end) += (count - 1) * stride;
  return range;
}

// Around the channels from `first` to `last`, which are equally wide.
ByteRange ChannelsExtent(const Tensor& tensor, int32_t first, int32_t last) {
  int64_t start = tensor.address;
  const int32_t width = tensor.Width(last);
  if (tensor.across_npus) {
    start %= kNpuBytes;
    first = (tensor.start_npu() + first) / kNpus;
    last = (tensor.start_npu() + last) / kNpus;
  }
  start += first * tensor.strides.c;
  ByteRange range{start, start + tensor.element_bytes};
  range = Stretch(range, tensor.shape.n, tensor.strides.n);
  range = Stretch(range, last - first + 1, tensor.strides.c);
  range = Stretch(range, tensor.shape.h, tensor.strides.h);
  return Stretch(range, width, tensor.strides.w);
}

ByteStrides InBytes(const Dim4& strides, int64_t element_bytes) {
  return {strides.n * element_bytes, strides.c * element_bytes, strides.h * element_bytes,
          strides.w * element_bytes};
}

Tensor PackedAcrossNpus(int64_t address, const Dim4& shape, int element_bytes, int64_t alignment) {
  Tensor tensor{.element_bytes = element_bytes, .address = address, .shape = shape};
  const int64_t row_bytes = int64_t{shape.w} * element_bytes;
  const int64_t channel_bytes = RoundUp(shape.h * row_bytes, alignment);
  tensor.strides = {channel_bytes * tensor.channels_per_npu(), channel_bytes, row_bytes,
                    element_bytes};
  return tensor;
}

}  // namespace

std::string ToString(const Dim4& dimensions) {
  return fmt::format("{{{}, {}, {}, {}}}", dimensions.n, dimensions.c, dimensions.h, dimensions.w);
}

ByteRange Tensor::Extent() const {
  const int32_t last = shape.c - 1;
  if (missing_columns == 0 || last == 0) return ChannelsExtent(*this, 0, last);
  const ByteRange full = ChannelsExtent(*this, 0, last - 1);
  const ByteRange narrow = ChannelsExtent(*this, last, last);
  return {std::min(full.begin, narrow.begin), std::max(full.end, narrow.end)};
}

ByteRange Tensor::NpuOffsets() const {
  const ByteRange extent = Extent();
  if (across_npus) return extent;
  const int64_t npu_start = extent.begin / kNpuBytes * kNpuBytes;
  return {extent.begin - npu_start, extent.end - npu_start};
}

bool MayOverlap(const Tensor& a, const Tensor& b) {
  if (a.space != b.space) return false;
  if (!a.across_npus && !b.across_npus) return a.Extent().Overlaps(b.Extent());
  const ByteRange first = a.NpuOffsets();
  const ByteRange second = b.NpuOffsets();
  return first.Overlaps(second) || std::max(first.end, second.end) > kNpuBytes;
}

// Each dimension must step over all the finer ones.
bool HasDistinctElements(const Tensor& tensor) {
  struct Axis {
    int64_t stride, count;
  };
  std::array<Axis, 4> axes{{{std::abs(tensor.strides.w), tensor.shape.w},
                            {std::abs(tensor.strides.h), tensor.shape.h},
                            {std::abs(tensor.strides.c),
                             tensor.across_npus ? tensor.channels_per_npu() : tensor.shape.c},
                            {std::abs(tensor.strides.n), tensor.shape.n}}};
  std::ranges::sort(axes, {}, &Axis::stride);
  int64_t reach = tensor.element_bytes;
  for (const Axis& axis : axes) {
    if (axis.count > 1 && axis.stride < reach) return false;
    reach += (axis.count - 1) * axis.stride;
  }
  return !tensor.across_npus || reach <= kNpuBytes;
}

Tensor LocalTensor(int64_t address, const Dim4& shape, const std::optional<Dim4>& strides,
                   int element_bytes) {
  Tensor tensor = PackedAcrossNpus(address, shape, element_bytes, kLocalAlignment);
  if (strides) tensor.strides = InBytes(*strides, element_bytes);
  return tensor;
}

Tensor CompactTensor(int64_t address, const Dim4& shape, int element_bytes) {
  return PackedAcrossNpus(address, shape, element_bytes, 1);
}

Tensor LocalMatrix(int64_t address, int32_t rows, int32_t columns, int32_t columns_per_channel) {
  const auto channels = static_cast<int32_t>(CeilDiv(columns, columns_per_channel));
  Tensor tensor = LocalTensor(address, {rows, channels, 1, columns_per_channel});
  tensor.missing_columns = static_cast<int32_t>(int64_t{channels} * columns_per_channel - columns);
  return tensor;
}

Tensor SystemTensor(Space space, int64_t address, const Dim4& shape,
                    const std::optional<Dim4>& strides, int element_bytes) {
  const int64_t row_bytes = int64_t{shape.w} * element_bytes;
  const int64_t channel_bytes = shape.h * row_bytes;
  const ByteStrides dense{shape.c * channel_bytes, channel_bytes, row_bytes, element_bytes};
  return {.space = space,
          .across_npus = false,
          .element_bytes = element_bytes,
          .address = address,
          .shape = shape,
          .strides = strides ? InBytes(*strides, element_bytes) : dense};
}

}  // namespace okk::bm1684
