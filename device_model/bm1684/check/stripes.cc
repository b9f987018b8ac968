#include "device_model/bm1684/check/stripes.h"

#include <algorithm>

namespace okk::bm1684 {
namespace {

int32_t ChannelsOfEqualWidth(const Tensor& tensor, int32_t channel) {
  return std::max(1, tensor.shape.c - channel - (tensor.missing_columns > 0 ? 1 : 0));
}

}  // namespace

int ChannelsAbreast(const Tensor& tensor, int32_t channel) {
  if (!tensor.across_npus) return 1;
  const int npus_left = kNpus - (tensor.start_npu() + channel) % kNpus;
  return std::min(npus_left, ChannelsOfEqualWidth(tensor, channel));
}

StripeGrid::StripeGrid(const Tensor& tensor, int32_t first_channel)
    : first{tensor.ChannelAddress(first_channel), tensor.element_bytes,
            ChannelsAbreast(tensor, first_channel)} {
  int32_t repeats = ChannelsOfEqualWidth(tensor, first_channel);
  if (tensor.across_npus) repeats = first.npus == kNpus ? repeats / kNpus : 1;
  channels = repeats * first.npus;
  axes = {{{tensor.Width(first_channel), tensor.strides.w},
           {tensor.shape.h, tensor.strides.h},
           {repeats, tensor.strides.c},
           {tensor.shape.n, tensor.strides.n}}};
  // An axis whose steps leave no gap only lengthens the stripe.
  for (Axis& axis : axes) {
    const int64_t reach = (axis.count - 1) * axis.stride;
    if (std::abs(axis.stride) > first.bytes) continue;
    first.address += std::min<int64_t>(reach, 0);
    first.bytes += std::abs(reach);
    axis.count = 1;
  }
}

bool HasByte(const Tensor& tensor, Space space, int64_t address) {
  return tensor.space == space && !AllStripes(tensor, [address](const Stripe& stripe) {
           const int64_t distance = address - stripe.address;
           const int64_t npu = std::min<int64_t>(distance / kNpuBytes, stripe.npus - 1);
           return distance < 0 || distance - npu * kNpuBytes >= stripe.bytes;
         });
}

}  // namespace okk::bm1684
