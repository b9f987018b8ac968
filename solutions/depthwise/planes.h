// Whole planes, for when there are many small ones. A tile is some channels of one image, or all
// the channels of some images, so it is one piece of global memory, and the chip adds the padding.

#pragma once

#include "depthwise.h"

enum { kWantedSteps = 4 };

typedef struct {
  int image, channel;
  dim4 shape;  // Of its input.
  local_addr_t half;
} Planes;

// An output is no larger than its padded input, which spares a division before the first copy.
INLINE bool planes_fit(const param_t* p) {
  const int height = p->H + p->padding.top + p->padding.bottom;
  const int width = p->W + p->padding.left + p->padding.right;
  return max(height, width) <= kMaxSide &&
         aligned(height * width) * 2 * kFloatBytes <= kTileBytes &&
         per_npu(p->C) * p->kernel_h * p->kernel_w * kFloatBytes <= kWeightBytes;
}

INLINE void load_planes(const param_t* p, const Planes* tile) {
  const int first = (tile->image * p->C + tile->channel) * p->H * p->W;
  okk_gdma_32bit_cpy_S2L(tile->half, element_at(p->input_addr, first), &tile->shape, NULL, NULL);
}

INLINE void store_planes(const param_t* p, const Planes* tile, dim2 size, int output_offset) {
  const int first = (tile->image * p->C + tile->channel) * size.h * size.w;
  const dim4 shape = {tile->shape.n, tile->shape.c, size.h, size.w};
  okk_gdma_32bit_cpy_L2S(element_at(p->output_addr, first), tile->half + output_offset, &shape,
                         NULL, NULL);
}

INLINE void convolve_planes(const param_t* p) {
  // The weights need no plan, so they move while the CPU makes it.
  load_weights(p, kTileBytes, 0, p->C);

  const dim2 size = {axis_down(p).outputs, axis_across(p).outputs};
  const int input_bytes = aligned(p->H * p->W) * kFloatBytes;
  const int room = divide(kTileBytes, input_bytes + aligned(size.h * size.w) * kFloatBytes);
  const int all_slots = per_npu(p->C);
  // The planes that an NPU takes in one step.
  const int planes = min(room, (unsigned)(all_slots * p->N + kWantedSteps - 1) / kWantedSteps);
  const int most_slots = min(planes, kMaxChannels / kNpus);
  const int channels = most_slots < all_slots ? even_share(all_slots, most_slots) * kNpus : p->C;
  const int images = channels < p->C ? 1 : divide(planes, all_slots);
  const int output_offset = planes * input_bytes;

  Planes current = {0, 0, {images, channels, p->H, p->W}, 0}, done = current;
  load_planes(p, &current);
  for (bool first = true; current.image < p->N; first = false) {
    Planes next = current;
    if (!advance(&next.channel, channels, p->C)) next.image += images;
    next.shape.n = min(images, p->N - next.image);
    next.shape.c = min(channels, p->C - next.channel);
    next.half ^= kHalfBytes;
    const int weights = (unsigned)current.channel / kNpus * p->kernel_h * p->kernel_w;

    okk_parallel_start();
    convolve(p, current.half + output_offset, current.half, kTileBytes + weights * kFloatBytes,
             &current.shape, &p->padding);
    if (!first) store_planes(p, &done, size, output_offset);
    if (next.image < p->N) load_planes(p, &next);
    okk_parallel_end();
    done = current;
    current = next;
  }
  store_planes(p, &done, size, output_offset);
}
