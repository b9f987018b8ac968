// Bands of rows, for planes that are few or large. Each band of each plane gets an NPU of its own,
// and one command convolves them all. They must look alike for that, so the padding above and below
// an image is written out as rows of zeros.

#pragma once

#include "depthwise.h"

typedef struct {
  const param_t* param;
  Axis down, across;
  int planes, bands;  // In a tile, at most.
  int rows, columns;  // Of a band's output, at most.
  int output_offset;
} Bands;

// Band b of plane i is on NPU b * planes + i.
typedef struct {
  int image, channel, row, column;
  int planes, columns;
  Span across;
  local_addr_t half;
  local_addr_t weights;
  int weighted_npus;  // That have their weights.
} BandTile;

INLINE int band_height(const Bands* plan) {
  return (plan->rows - 1) * plan->down.stride + plan->down.extent;
}

INLINE int rows_from(const Bands* plan, int row) {
  return min(plan->rows, plan->down.outputs - row);
}

INLINE void plan_bands(const param_t* p, Bands* plan) {
  plan->param = p;
  plan->down = axis_down(p);
  plan->across = axis_across(p);
  plan->planes = p->N * p->C <= kNpus ? p->N * p->C : min(p->C, kNpus);
  const int copies = (unsigned)(plan->planes * p->H * p->W) / kLeastCopyFloats;
  plan->bands = max(min(divide(kNpus, plan->planes), copies), 1);
  plan->columns = plan->across.outputs;
  // Neighbouring bands both load the rows between them, so two steps are best if they fit.
  for (int steps = copies > plan->bands ? 2 : 1;;) {
    plan->rows = divide_up(plan->down.outputs, steps * plan->bands);
    const int height = band_height(plan), width = span_limit(&plan->across, plan->columns);
    if (max(height, width) <= kMaxSide) {
      plan->output_offset = aligned(height * min(width, p->W)) * kFloatBytes;
      if (plan->output_offset + aligned(plan->rows * plan->columns) * kFloatBytes <= kTileBytes)
        return;
    }
    if (plan->rows == 1 || width > kMaxSide) {
      plan->columns = (plan->columns + 1) / 2;
    } else {
      steps += 1 + steps / 4;
    }
  }
}

INLINE void measure(const Bands* plan, BandTile* tile) {
  const param_t* p = plan->param;
  tile->planes = plan->planes > p->C ? plan->planes : min(plan->planes, p->C - tile->channel);
  tile->columns = min(plan->columns, plan->across.outputs - tile->column);
  tile->across = input_span(&plan->across, tile->column, tile->columns);
}

// Channels change last, so each weight is loaded once. Returns false after the last tile.
static bool next_tile(const Bands* plan, BandTile* tile) {
  const param_t* p = plan->param;
  if (!advance(&tile->column, plan->columns, plan->across.outputs) &&
      !advance(&tile->row, plan->rows * plan->bands, plan->down.outputs) &&
      !advance(&tile->image, plan->planes > p->C ? p->N : 1, p->N)) {
    if (!advance(&tile->channel, plan->planes, p->C)) return false;
    tile->weights ^= kHalfBytes;
    tile->weighted_npus = 0;
  }
  tile->half ^= kHalfBytes;
  measure(plan, tile);
  return true;
}

// Loads the weights, and on later calls doubles the NPUs that have them. Returns false once all do.
static bool spread_weights(const Bands* plan, BandTile* tile) {
  const param_t* p = plan->param;
  const int missing = tile->planes * plan->bands - tile->weighted_npus;
  if (missing == 0) return false;
  const int npus =
      tile->weighted_npus == 0 ? min(tile->planes, p->C) : min(tile->weighted_npus, missing);
  if (tile->weighted_npus == 0) {
    load_weights(p, tile->weights, tile->channel, npus);
  } else {
    const dim4 shape = {1, npus, p->kernel_h, p->kernel_w};
    okk_gdma_32bit_cpy_L2L(on_npu(tile->weighted_npus, tile->weights), tile->weights, &shape, NULL,
                           NULL);
  }
  tile->weighted_npus += npus;
  return true;
}

INLINE void load_band(const Bands* plan, const BandTile* tile, local_addr_t band, int row) {
  const param_t* p = plan->param;
  const Span down = input_span(&plan->down, row, rows_from(plan, row));
  const int width = tile->across.size;
  const int first =
      ((tile->image * p->C + tile->channel) * p->H + down.first) * p->W + tile->across.first;
  const local_addr_t image = band + down.pad_before * width * kFloatBytes;
  const dim4 global = {0, p->H * p->W, p->W, 1};
  dim4 shape = {1, tile->planes, min(down.size, band_height(plan) - down.pad_before), width};
  if (shape.h > 0)
    okk_gdma_32bit_cpy_S2L(image, element_at(p->input_addr, first), &shape, NULL, &global);
  shape.h = down.pad_before;
  if (shape.h > 0) okk_gdma_32bit_set_C_local(band, (x32){.fp32 = 0}, &shape, NULL);
  shape.h = down.pad_after;
  if (shape.h > 0) {
    okk_gdma_32bit_set_C_local(image + down.size * width * kFloatBytes, (x32){.fp32 = 0}, &shape,
                               NULL);
  }
}

// The short copies of weights go between the long ones of bands, which hide the time to issue them.
static void load_bands(const Bands* plan, BandTile* tile) {
  for (int band = 0, row = tile->row; band < plan->bands && row < plan->down.outputs;
       ++band, row += plan->rows) {
    if (tile->across.size > 0) load_band(plan, tile, on_npu(band * tile->planes, tile->half), row);
    spread_weights(plan, tile);
  }
  while (spread_weights(plan, tile)) continue;
}

static void convolve_tile(const Bands* plan, const BandTile* tile) {
  const local_addr_t output = tile->half + plan->output_offset;
  const int npus = tile->planes * plan->bands;
  if (tile->across.size == 0) {  // Only padding. A xor makes zeros of anything.
    const dim4 shape = {1, npus, plan->rows, tile->columns};
    return okk_bdc_32bit_xor(output, output, output, &shape, NULL, NULL, NULL);
  }
  const dim4 shape = {1, npus, band_height(plan), tile->across.size};
  const Padding padding = {0, 0, tile->across.pad_before, tile->across.pad_after};
  convolve(plan->param, output, tile->half, tile->weights, &shape, &padding);
}

static void store_bands(const Bands* plan, const BandTile* tile) {
  const param_t* p = plan->param;
  const int height = plan->down.outputs, width = plan->across.outputs;
  const int first = (tile->image * p->C + tile->channel) * height * width + tile->column;
  const dim4 global = {0, height * width, width, 1};
  for (int band = 0, row = tile->row; band < plan->bands && row < height;
       ++band, row += plan->rows) {
    const dim4 shape = {1, tile->planes, rows_from(plan, row), tile->columns};
    okk_gdma_32bit_cpy_L2S(element_at(p->output_addr, first + row * width),
                           on_npu(band * tile->planes, tile->half + plan->output_offset), &shape,
                           &global, NULL);
  }
}

static void convolve_bands(const param_t* p) {
  Bands plan;
  plan_bands(p, &plan);
  BandTile done, current;
  current.image = current.channel = current.row = current.column = 0;
  current.half = current.weighted_npus = 0;
  current.weights = kTileBytes;
  measure(&plan, &current);
  load_bands(&plan, &current);
  for (bool first = true, more = true; more; first = false) {
    BandTile next = current;
    more = next_tile(&plan, &next);
    okk_parallel_start();
    convolve_tile(&plan, &current);
    if (!first) store_bands(&plan, &done);
    if (more) load_bands(&plan, &next);
    okk_parallel_end();
    done = current;
    current = next;
  }
  store_bands(&plan, &done);
}
