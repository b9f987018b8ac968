// Fits the wanted tile to the chip's limits, and lays out local memory for it.

#pragma once

#include "wanted_tile.h"

// Buffers of one size, used in turn.
typedef struct {
  local_addr_t start;
  int bytes, count;
} Ring;

typedef struct {
  Extent tile;
  Ring inputs, outputs, weights;
  bool weights_stay;  // Every tile of weights has a buffer of its own, and is loaded once.
} Plan;

INLINE int ring_end(const Ring* ring) { return ring->start + ring->bytes * ring->count; }

// Caps a size that is too large anyway, so that sums of sizes cannot overflow.
INLINE int capped_bytes(float floats) {
  return floats < kNpuBytes ? floats * kFloatBytes : 4 * kNpuBytes;
}

// Returns whether the tile fits.
static bool lay_out(const Convolution* conv, Plan* plan) {
  const Extent* tile = &plan->tile;
  const int height = conv->folded ? tile->rows : span_limit(&conv->down, tile->rows);
  const int width = span_limit(&conv->across, tile->columns);
  const int channels = tile->input_channels * conv->copies;
  const int slots = per_npu(tile->output_channels);
  const int depth_tiles = divide_up(conv->input_channels, tile->input_channels);
  const int weight_tiles = divide_up(conv->output_channels, tile->output_channels) * depth_tiles;
  const bool one_pixel_tile = tile->images == conv->images && tile->rows == conv->down.outputs &&
                              tile->columns == conv->across.outputs;

  const int plane =
      aligned(min(height, conv->folded ? height : conv->down.size) * min(width, conv->across.size));
  plan->inputs = (Ring){0, capped_bytes((float)tile->images * per_npu(channels) * plane),
                        one_pixel_tile && depth_tiles == 1 ? 1 : 2};
  plan->outputs =
      (Ring){ring_end(&plan->inputs),
             capped_bytes((float)tile->images * slots * aligned(tile->rows * tile->columns)),
             one_pixel_tile && weight_tiles == depth_tiles ? 1 : 2};
  const int kernel_floats = (channels + 2 * conv->copies) * conv->kernel_h * conv->across.kernel;
  plan->weights = (Ring){ring_end(&plan->outputs), capped_bytes(aligned(slots * kernel_floats)), 2};
  // The source of rearranged weights lies in the second buffer.
  const int room = kNpuBytes - (int)plan->weights.start;
  plan->weights_stay = conv->repacked || (float)plan->weights.bytes * weight_tiles <= room;
  if (plan->weights_stay && !conv->repacked) plan->weights.count = weight_tiles;
  return ring_end(&plan->weights) <= kNpuBytes;
}

// Halves the tile where that frees the most memory for the least loss.
static void shrink(const Convolution* conv, Plan* plan) {
  Extent* tile = &plan->tile;
  const bool split_outputs = !conv->repacked && tile->output_channels > kNpus;
  const bool split_inputs = !conv->repacked && tile->input_channels > kNpus;
  const bool heavy_weights = plan->weights.bytes > kNpuBytes / 8;
  const bool few_pixels = tile->rows * tile->columns < 512 || tile->rows == 1;
  if (tile->images > 1 && !heavy_weights) {
    tile->images = (tile->images + 1) / 2;
  } else if (split_outputs &&
             (heavy_weights || (few_pixels && plan->outputs.bytes > plan->inputs.bytes))) {
    tile->output_channels = whole_rounds(tile->output_channels / 2);
  } else if (split_inputs && (heavy_weights || few_pixels)) {
    tile->input_channels = whole_rounds(tile->input_channels / 2);
  } else if (tile->images > 1) {
    tile->images = (tile->images + 1) / 2;
  } else if (tile->rows > 1) {
    tile->rows = (tile->rows + 1) / 2;
  } else if (split_outputs) {
    tile->output_channels = whole_rounds(tile->output_channels / 2);
  } else {
    tile->columns = (tile->columns + 1) / 2;
  }
}

// The engines slow each other in a bank that both use, so buffers get whole banks while there is
// room.
static void spread_over_banks(Plan* plan) {
  Ring* const rings[] = {&plan->inputs, &plan->outputs, &plan->weights};
  int spare = kNpuBytes - ring_end(&plan->weights), start = 0;
  for (int i = 0; i < 3; ++i) {
    Ring* ring = rings[i];
    const int growth = -ring->bytes & (kBankBytes - 1);
    if (growth * ring->count <= spare) {
      ring->bytes += growth;
      spare -= growth * ring->count;
    }
    ring->start = start;
    start = ring_end(ring);
  }
}

INLINE int most_outputs(const Axis* axis) {
  return span_limit(axis, axis->outputs) <= kMaxSide
             ? axis->outputs
             : even_share(axis->outputs,
                          min(divide(kMaxSide - axis->extent, axis->stride), axis->outputs - 1));
}

static void make_plan(const Convolution* conv, Plan* plan) {
  const Extent wanted = wanted_tile(conv);
  plan->tile =
      (Extent){min(wanted.images, conv->images), min(wanted.rows, most_outputs(&conv->down)),
               min(wanted.columns, most_outputs(&conv->across)),
               min(conv->output_channels,
                   conv->repacked ? kMaxChannels : min(wanted.output_channels, kMaxChannels)),
               min(conv->input_channels,
                   conv->repacked ? kMaxChannels : min(wanted.input_channels, kMaxChannels))};
  while (!lay_out(conv, plan)) shrink(conv, plan);
  spread_over_banks(plan);
}
