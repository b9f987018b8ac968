// Checks that many handlers share. Each throws a device error that names the argument and limit.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "device_model/bm1684/tensor.h"

namespace okk::bm1684 {

using LocalAddress = uint32_t;
using SystemAddress = uint64_t;
using OptionalStrides = std::optional<Dim4>;

inline constexpr int32_t kMaxExtent = 65535;
inline constexpr int32_t kMaxChannels = 4095;
// The manual allows no more than that. But the kit's own demos pass more to pooling and to
// arithmetic, and for those the firmware issues a command for each piece of the channels.
inline constexpr int32_t kMaxSplitChannels = kLocalBytes / sizeof(float);  // All that can fit.
inline constexpr int32_t kChannelsOfPiece = 4032;
inline constexpr Dim4 kMaxSplitShape{kMaxExtent, kMaxSplitChannels, kMaxExtent, kMaxExtent};
inline constexpr Dim4 kMaxBdcShape{kMaxExtent, kMaxChannels, kMaxExtent, kMaxExtent};

[[noreturn]] void Reject(const std::string& reason);

void RequireRange(std::string_view name, int64_t value, int64_t low, int64_t high);
void RequireAligned(std::string_view name, uint64_t address, int64_t alignment);

// Each dimension from 1 to its limit, and few enough elements that no size can overflow.
void RequireShape(std::string_view name, const Dim4& shape, const Dim4& limit);

// Returns npu * kNpuBytes + offset. The address may also lie in local memory's system window.
int64_t CheckedLocalAddress(std::string_view name, LocalAddress address, int64_t alignment = 4);

// The piece of a local tensor that starts at channel `c`. The whole must lie within the NPUs.
Tensor PieceOf(const Tensor& whole, int32_t c);

}  // namespace okk::bm1684
