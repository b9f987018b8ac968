#include <fmt/core.h>

#include <algorithm>

#include "device_model/bm1684/api/api.h"
#include "device_model/bm1684/api/arguments.h"

namespace okk::bm1684 {
namespace {

// The firmware splits n and c, and a copy within system memory in every dimension.
constexpr int32_t kMaxSplitExtent = 524280;
constexpr Dim4 kMaxGdmaShape{kMaxSplitExtent, kMaxSplitExtent, kMaxExtent, kMaxExtent};
constexpr Dim4 kMaxSystemShape{kMaxSplitExtent, kMaxSplitExtent, kMaxSplitExtent, kMaxSplitExtent};

// The type of an address says which kind of tensor it starts.
Tensor GdmaTensor(std::string_view name, LocalAddress address, const Dim4& shape,
                  const OptionalStrides& strides, int element_bytes) {
  return LocalTensor(CheckedLocalAddress(name, address, element_bytes), shape, strides,
                     element_bytes);
}

Tensor GdmaTensor(std::string_view name, SystemAddress address, const Dim4& shape,
                  const OptionalStrides& strides, int element_bytes) {
  RequireAligned(name, address, element_bytes);
  for (const Region& region : kRegions) {
    const uint64_t offset = address - region.system_start;
    if (offset < static_cast<uint64_t>(region.bytes)) {
      return SystemTensor(region.space, static_cast<int64_t>(offset), shape, strides,
                          element_bytes);
    }
  }
  Reject(fmt::format("{} is {:#x}, where there is no memory{}", name, address,
                     address >> 32 == 0 ? " (was a global address cut to 32 bits?)" : ""));
}

void RequireGdmaStrides(std::string_view name, const OptionalStrides& strides, const Dim4& shape) {
  if (!strides) return;
  if (std::min({strides->n, strides->c, strides->h}) < 0) {
    Reject(fmt::format("{} is negative, and GDMA only steps forward", name));
  }
  if (shape.w > 1 && strides->w != 1) {
    Reject(fmt::format("{}->w is {}, but must be 1 unless shape->w is 1", name, strides->w));
  }
}

template <class... Addresses>
void RequireGdmaShape(const Dim4& shape) {
  constexpr bool kAllSystem = (std::is_same_v<Addresses, SystemAddress> && ...);
  RequireShape("shape", shape, kAllSystem ? kMaxSystemShape : kMaxGdmaShape);
}

template <int ElementBytes, class To, class From>
void CopyTensor(Issuer& chip, To to, From from, const Dim4& shape, OptionalStrides to_strides,
                OptionalStrides from_strides) {
  RequireGdmaShape<To, From>(shape);
  RequireGdmaStrides("dst_stride", to_strides, shape);
  RequireGdmaStrides("src_stride", from_strides, shape);
  chip.Issue(Copy{GdmaTensor("dst_addr", to, shape, to_strides, ElementBytes),
                  GdmaTensor("src_addr", from, shape, from_strides, ElementBytes)});
}

template <class Element, class To>
void FillTensor(Issuer& chip, To to, Element value, const Dim4& shape, OptionalStrides strides) {
  RequireGdmaShape<To>(shape);
  RequireGdmaStrides("dst_stride", strides, shape);
  chip.Issue(Fill{GdmaTensor("dst_addr", to, shape, strides, sizeof(Element)), value});
}

template <class To, class From>
void CopyMatrix(Issuer& chip, To to, From from, int32_t rows, int32_t columns,
                int32_t columns_per_channel, int32_t row_stride) {
  RequireRange("rows", rows, 1, kMaxExtent);
  RequireRange("cols", columns, 1, kMaxExtent);
  RequireRange("cols_per_channel", columns_per_channel, 1, kMaxExtent);
  RequireRange("row_stride", row_stride, 0, INT32_MAX);
  const Tensor layout = LocalMatrix(0, rows, columns, columns_per_channel);
  const auto matrix = [&](std::string_view name, auto address) {
    OptionalStrides strides;
    if constexpr (std::is_same_v<decltype(address), SystemAddress>) {
      strides = {row_stride, columns_per_channel, columns_per_channel, 1};
    }
    Tensor tensor = GdmaTensor(name, address, layout.shape, strides, sizeof(float));
    tensor.missing_columns = layout.missing_columns;
    return tensor;
  };
  chip.Issue(Copy{matrix("dst_addr", to), matrix("src_addr", from)});
}

template <class Element>
void AddTensorCalls(Api& api) {
  constexpr int kBytes = sizeof(Element);
  const std::string prefix = fmt::format("okk_gdma_{}bit_", 8 * kBytes);
  api.Add(prefix + "cpy_S2L", CopyTensor<kBytes, LocalAddress, SystemAddress>);
  api.Add(prefix + "cpy_L2S", CopyTensor<kBytes, SystemAddress, LocalAddress>);
  api.Add(prefix + "cpy_L2L", CopyTensor<kBytes, LocalAddress, LocalAddress>);
  api.Add(prefix + "cpy_S2S", CopyTensor<kBytes, SystemAddress, SystemAddress>);
  api.Add(prefix + "set_C_local", FillTensor<Element, LocalAddress>);
  api.Add(prefix + "set_C_system", FillTensor<Element, SystemAddress>);
}

}  // namespace

void AddGdmaCalls(Api& api) {
  AddTensorCalls<uint32_t>(api);
  AddTensorCalls<uint16_t>(api);
  AddTensorCalls<uint8_t>(api);
  api.Add("okk_gdma_32bit_matrix_S2L", CopyMatrix<LocalAddress, SystemAddress>);
  api.Add("okk_gdma_32bit_matrix_L2S", CopyMatrix<SystemAddress, LocalAddress>);
}

}  // namespace okk::bm1684
