// Chooses the tile. Depthwise convolution waits on memory, so a few large tiles are enough: they
// hide the arithmetic, and every further one costs commands and shared rows.

#pragma once

#include "axis.h"

typedef struct {
  int N, C, H, W;
  int kernel_h, kernel_w;
  int pad_top, pad_bottom, pad_left, pad_right;
  int stride_h, stride_w;
  int dilation_h, dilation_w;
  unsigned long long output_addr, input_addr, kernel_addr;
} __attribute__((packed, aligned(4))) param_t;

// A place in the output, or a size.
typedef struct {
  int channels, images, rows, columns;
} Extent;

typedef struct {
  const param_t* param;
  Axis down, across;
  int channels, images;  // With bands, the batch counts as one image with all their channels.
  int bands;             // Runs of `tile.rows` rows that go side by side, each on its own NPUs.
  Extent tile;
  int input_bytes, output_bytes;  // Of one buffer.
} Plan;

// Each half of local memory holds a tile's input and output, and a buffer for weights at its end.
enum {
  kHalfBytes = kNpuBytes / 2,
  kWeightBytes = 8 * 1024,
  kTileBytes = kHalfBytes - kWeightBytes
};

// A copy of fewer floats than this ends before the CPU has issued the next.
enum { kLeastCopyFloats = 32 * 1024, kWantedSteps = 4 };

INLINE int input_floats(const Plan* plan) {
  const int height = span_limit(&plan->down, plan->tile.rows);
  const int width = span_limit(&plan->across, plan->tile.columns);
  if (max(height, width) > kMaxSide) return kNpuBytes;
  return aligned((plan->bands > 1 ? height : min(height, plan->down.size)) *
                 min(width, plan->across.size));
}

// Cuts the rows, or in the end the columns, until one plane of a tile fits.
INLINE void fit_plane(Plan* plan) {
  Extent* tile = &plan->tile;
  for (;;) {
    plan->input_bytes = input_floats(plan) * kFloatBytes;
    plan->output_bytes = aligned(tile->rows * tile->columns) * kFloatBytes;
    if (plan->input_bytes + plan->output_bytes <= kTileBytes) return;
    if (tile->rows == 1 || span_limit(&plan->across, tile->columns) > kMaxSide) {
      tile->columns = (tile->columns + 1) / 2;
    } else {
      tile->rows = (tile->rows + 1) / 2;
    }
  }
}

// With few planes, their rows are cut into bands for the idle NPUs.
static void plan_bands(Plan* plan, int copies) {
  const Axis* down = &plan->down;
  plan->channels *= plan->images;
  plan->images = 1;
  plan->bands = min(divide(kNpus, plan->channels), copies);
  // A band should be twice as tall as the rows that it shares with the next.
  const int least_rows = divide_up(max(2 * (down->extent - down->stride), 1), down->stride);
  const int steps =
      max(min(divide(copies, plan->bands), divide(down->outputs, plan->bands * least_rows)), 1);
  const int rows = divide_up(down->outputs, plan->bands * min(steps, kWantedSteps));
  plan->tile =
      (Extent){plan->channels, 1, min(rows, kMaxSide), min(plan->across.outputs, kMaxSide)};
  fit_plane(plan);
}

INLINE void make_plan(const param_t* p, Plan* plan) {
  plan->param = p;
  plan->down = make_axis(p->H, p->kernel_h, p->pad_top, p->pad_bottom, p->stride_h, p->dilation_h);
  plan->across =
      make_axis(p->W, p->kernel_w, p->pad_left, p->pad_right, p->stride_w, p->dilation_w);
  plan->channels = p->C;
  plan->images = p->N;
  const int copies = (unsigned)(p->N * p->C * p->H * p->W) / kLeastCopyFloats;
  if (p->N * p->C <= kNpus / 2 && copies > 1) return plan_bands(plan, copies);

  plan->bands = 1;
  Extent* tile = &plan->tile;
  tile->rows = min(plan->down.outputs, kMaxSide);
  tile->columns = min(plan->across.outputs, kMaxSide);
  fit_plane(plan);
  // The planes that one NPU takes in a step: first from the channels, then from the batch.
  const int all_slots = per_npu(p->C);
  const int wanted =
      copies > 1 ? (unsigned)(all_slots * p->N + kWantedSteps - 1) / kWantedSteps : kNpuBytes;
  const int planes = min(wanted, divide(kTileBytes, plan->input_bytes + plan->output_bytes));
  const int weight_slots = divide(kWeightBytes / kFloatBytes, p->kernel_h * p->kernel_w);
  const int slots = min(min(planes, all_slots), min(weight_slots, kMaxChannels / kNpus));
  tile->channels = min(slots * kNpus, p->C);
  tile->images = min(divide(planes, slots), p->N);
  plan->input_bytes *= slots * tile->images;
}
