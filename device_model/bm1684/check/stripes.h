// A tensor's bytes in as few pieces as possible, in no particular order. Channels that lie at the
// same offsets of their NPUs make one piece, so a check on them costs no more than on one channel.

#pragma once

#include <array>
#include <cstdint>

#include "device_model/bm1684/tensor.h"

namespace okk::bm1684 {

// Contiguous bytes, repeated at the same offset of consecutive NPUs if they lie in local memory.
struct Stripe {
  int64_t address = 0;
  int64_t bytes = 0;
  int npus = 1;
};

// How many channels, from `channel` on, are equally wide and lie at the same offsets.
int ChannelsAbreast(const Tensor& tensor, int32_t channel);

// Some consecutive channels of a tensor, as a stripe that repeats along up to four axes.
struct StripeGrid {
  struct Axis {
    int64_t count = 1;
    int64_t stride = 0;
  };

  StripeGrid(const Tensor& tensor, int32_t first_channel);

  Stripe first;
  std::array<Axis, 4> axes;
  int32_t channels = 0;
};

// Calls visit(stripe) for as long as it returns true, and says whether it always did.
template <class Visit>
bool AllStripes(const Tensor& tensor, Visit visit) {
  for (int32_t channel = 0; channel < tensor.shape.c;) {
    const StripeGrid grid(tensor, channel);
    const auto& [w, h, c, n] = grid.axes;
    Stripe stripe = grid.first;
    for (int64_t i = 0; i < n.count; ++i) {
      for (int64_t j = 0; j < c.count; ++j) {
        for (int64_t k = 0; k < h.count; ++k) {
          stripe.address = grid.first.address + i * n.stride + j * c.stride + k * h.stride;
          for (int64_t l = 0; l < w.count; ++l, stripe.address += w.stride) {
            if (!visit(stripe)) return false;
          }
        }
      }
    }
    channel += grid.channels;
  }
  return true;
}

bool HasByte(const Tensor& tensor, Space space, int64_t address);

}  // namespace okk::bm1684
