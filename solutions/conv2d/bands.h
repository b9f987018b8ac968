// Skips the kernel rows that meet only padding. Under a dilated kernel those are many: with 3 rows,
// dilation 12 and an image 28 high, all but 4 output rows need only two. So a tile is convolved in
// bands of output rows that meet the same kernel rows. Each band's output is a tensor of its own.

#pragma once

#include "tile.h"

typedef struct {
  int first_row, rows;  // Of the tile's output.
  int first_tap, taps;  // Kernel rows. There may be none.
  Span input;           // Counted from the first row that the tile loaded.
  local_addr_t output;
} Band;

// For a stride of 1.
static void trim_band(const Axis* down, const Tile* tile, Band* band) {
  const int top = tile->first.rows + band->first_row - down->pad, gap = down->dilation;
  const int begin = min(divide_up(max(-top, 0), gap), down->kernel);
  const int end = min(divide_up(max(down->size - top, 0), gap), down->kernel);
  if (begin > 0) band->rows = min(band->rows, -top - (begin - 1) * gap);
  if (end > 0) band->rows = min(band->rows, down->size - top - (end - 1) * gap);
  band->first_tap = begin;
  band->taps = max(end - begin, 0);
  band->input =
      (Span){top + begin * gap - tile->down.first, band->rows + (band->taps - 1) * gap, 0, 0};
}

typedef void BandStage(const Convolution* conv, const Plan* plan, const Tile* tile,
                       const Band* band);

// Unless the plan is banded, the whole tile is one band, and the chip adds the padding.
INLINE void for_each_band(const Convolution* conv, const Plan* plan, const Tile* tile,
                          BandStage* stage) {
  const Extent* size = &tile->size;
  Band band = {0,
               size->rows,
               0,
               tile->down.size > 0 ? conv->down.kernel : 0,
               {0, tile->down.size, tile->down.pad_before, tile->down.pad_after},
               tile->output};
  for (;;) {
    if (plan->banded) trim_band(&conv->down, tile, &band);
    stage(conv, plan, tile, &band);
    band.first_row += band.rows;
    if (band.first_row == size->rows) return;
    band.output += size->images * per_npu(size->output_channels) *
                   aligned(band.rows * size->columns) * kFloatBytes;
    band.rows = size->rows - band.first_row;
  }
}
