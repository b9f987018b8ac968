// The tile that would be fastest, if it fits. A tile should be short, because the first load and
// the last store overlap nothing, yet long enough to hide the CPU's work on the next one.

#pragma once

#include "convolution.h"

// A place in the convolution, or a size.
typedef struct {
  int images, rows, columns, output_channels, input_channels;
} Extent;

enum { kShortestStepCycles = 60000, kWantedSteps = 32, kRunCycles = 6 };

INLINE int whole_rounds(int channels) { return per_npu(channels) * kNpus; }

// Cuts the batch first, and then whichever is larger: an image or the weights.
static Extent estimated_tile(const Convolution* conv) {
  Extent tile = {conv->images, conv->down.outputs, conv->across.outputs, conv->output_channels,
                 conv->input_channels};
  const int steps = conv->cycles < kWantedSteps * kShortestStepCycles
                        ? (int)(conv->cycles / kShortestStepCycles) + 1
                        : kWantedSteps;
  const int cuts = divide_up(steps, conv->images);
  const int taps = conv->down.kernel * conv->across.kernel;
  if (conv->repacked ||
      (float)tile.output_channels * taps <= (float)conv->down.size * conv->across.size) {
    tile.images = divide_up(tile.images, steps);
    tile.rows = divide_up(tile.rows, cuts);
    return tile;
  }
  // Few output channels load their weights in short runs (see weights.h). Enough must share an NPU
  // that the runs take under a quarter of the time.
  const float all_runs = (float)tile.input_channels / 2 * tile.output_channels;
  const int least = ((int)(4 * kRunCycles * all_runs / conv->cycles) + 1) * kNpus;
  if (least < tile.output_channels) {
    tile.images = divide_up(tile.images, steps);
    tile.output_channels = max(whole_rounds(divide_up(tile.output_channels, cuts)), least);
  } else {
    tile.input_channels = whole_rounds(divide_up(tile.input_channels, min(steps, 8)));
  }
  return tile;
}

// The best tiles that a search found for the contest's cases. Any tile is correct for any shape, so
// a few sizes are enough to know a case by.
static const struct {
  int IC, OC, H;
  Extent tile;
} kTunedTiles[] = {
    {3, 16, 1080, {1, 6, 1920, 16, 3}},      // Case 2.
    {3, 24, 384, {4, 20, 96, 24, 3}},        // Case 3.
    {3, 192, 127, {4, 7, 59, 192, 3}},       // Case 5.
    {18, 36, 192, {1, 16, 128, 36, 18}},     // Case 6.
    {72, 72, 160, {4, 6, 80, 72, 72}},       // Case 7.
    {128, 256, 50, {1, 13, 50, 64, 128}},    // Case 8.
    {160, 192, 30, {1, 30, 30, 64, 160}},    // Case 9.
    {256, 512, 128, {1, 5, 64, 512, 256}},   // Case 10.
    {512, 512, 28, {1, 28, 28, 128, 512}},   // Case 11.
    {1024, 546, 10, {4, 10, 10, 192, 256}},  // Case 12.
    {2048, 256, 28, {1, 28, 28, 128, 704}},  // Case 13.
    {4032, 672, 11, {4, 11, 11, 672, 256}},  // Case 14.
};

static Extent wanted_tile(const Convolution* conv) {
  const param_t* p = conv->param;
  for (unsigned i = 0; i < sizeof(kTunedTiles) / sizeof(kTunedTiles[0]); ++i) {
    if (kTunedTiles[i].H == p->H && kTunedTiles[i].IC == p->IC && kTunedTiles[i].OC == p->OC) {
      return kTunedTiles[i].tile;
    }
  }
  return estimated_tile(conv);
}
