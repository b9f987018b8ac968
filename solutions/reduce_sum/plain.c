// Sums in the plain way, one command after another. The chip has no call that sums, so a tile is
// averaged with a window as long as the summed sides, and multiplied by the window's size.
//
// A window covers only rows and columns. Another summed side takes the rows' place if that is free.
// Otherwise the channels' sums leave their NPUs, come back as the rows of one, and are summed
// again.

#include <stddef.h>

#include "okk_axis.h"

typedef struct {
  int N, C, H, W;
  int axis_list[4];
  int axis_num;
  unsigned long long output_addr, input_addr;
} __attribute__((packed, aligned(4))) param_t;

enum { kBufferFloats = 43680, kBufferBytes = kBufferFloats * kFloatBytes };
enum { kInput = 0, kTileSums = kBufferBytes, kTotals = 2 * kBufferBytes };

// Sums the tile at kInput down to `result`, whose sides are the tile's or 1.
INLINE void sum_windows(local_addr_t sums, const dim4* tile, const dim4* result) {
  const int rows = tile->h - result->h + 1, columns = tile->w - result->w + 1;
  okk_bdc_avg_pool2d(sums, kInput, tile, rows, columns, NULL, NULL);
  okk_bdc_mul_C(sums, sums, rows * columns, result, NULL, NULL);
}

// Sums the channels at `sums`, which have one row each.
static void sum_channels(local_addr_t sums, const dim4* channels) {
  const dim4 rows = {1, 1, channels->c, channels->w}, row = {1, 1, 1, channels->w};
  const system_addr_t staging = okk_l2_sram_start_addr();
  okk_gdma_32bit_cpy_L2S(staging, sums, channels, NULL, NULL);
  okk_gdma_32bit_cpy_S2L(kInput, staging, &rows, NULL, NULL);
  sum_windows(sums, &rows, &row);
}

// Strides are in floats. A summed side has no stride in the output.
typedef struct {
  int size, input_stride, output_stride;
} Side;

INLINE bool is_summed(Side side) { return side.output_stride == 0; }

// Makes the side outside `inner`. `outputs` counts the results of the sides so far.
INLINE Side outer_side(Side inner, int size, bool summed, int* outputs) {
  const Side side = {size, inner.size * inner.input_stride, summed ? 0 : *outputs};
  if (!summed) *outputs *= size;
  return side;
}

INLINE void swap(Side* a, Side* b) {
  const Side old = *a;
  *a = *b;
  *b = old;
}

typedef struct {
  Side n, c, h, w;
} Sides;

INLINE Sides arrange_sides(const param_t* p) {
  unsigned summed = 0;
  for (int i = 0; i < p->axis_num; ++i) summed |= 1 << p->axis_list[i];
  int outputs = 1;
  Sides s;
  s.w = outer_side((Side){1, 1, 1}, p->W, summed & 8, &outputs);
  s.h = outer_side(s.w, p->H, summed & 4, &outputs);
  s.c = outer_side(s.h, p->C, summed & 2, &outputs);
  s.n = outer_side(s.c, p->N, summed & 1, &outputs);
  if (is_summed(s.n) == is_summed(s.c)) {
    s.c.size *= s.n.size;
    s.n.size = 1;
  }
  if (!is_summed(s.h) && is_summed(s.c)) swap(&s.h, &s.c);
  if (!is_summed(s.h) && is_summed(s.n) && s.n.size > 1) swap(&s.h, &s.n);
  return s;
}

INLINE dim4 largest_tile(const Sides* s) {
  const int w = min(s->w.size, kMaxSide);
  const int h = min(min(s->h.size, kMaxSide), divide(kBufferFloats, w));
  const int c = min(s->c.size, kNpus * divide(kBufferFloats, aligned(h * w)));
  if (!is_summed(s->c)) return (dim4){1, min(c, kMaxChannels), h, w};
  return (dim4){1, min(min(c, kMaxSide), divide(kBufferFloats, is_summed(s->w) ? 1 : w)), h, w};
}

// Moves on by a tile along the summed sides, or along the others. False after the last.
INLINE bool next_tile(dim4* at, const dim4* step, const Sides* s, bool summed) {
  return (is_summed(s->w) == summed && advance(&at->w, step->w, s->w.size)) ||
         (is_summed(s->h) == summed && advance(&at->h, step->h, s->h.size)) ||
         (is_summed(s->c) == summed && advance(&at->c, step->c, s->c.size)) ||
         (is_summed(s->n) == summed && advance(&at->n, step->n, s->n.size));
}

INLINE int index_of(const dim4* at, const dim4* strides) {
  return at->n * strides->n + at->c * strides->c + at->h * strides->h + at->w * strides->w;
}

INLINE void sum_plainly(const param_t* p) {
  const Sides s = arrange_sides(p);
  const dim4 step = largest_tile(&s);
  const dim4 from = {s.n.input_stride, s.c.input_stride, s.h.input_stride, 1};
  const dim4 to = {s.n.output_stride, s.c.output_stride, s.h.output_stride, s.w.output_stride};
  dim4 at = {0, 0, 0, 0}, result;
  okk_initialize();
  do {
    local_addr_t sums = kTotals;
    do {
      const dim4 tile = {1, min(step.c, s.c.size - at.c), min(step.h, s.h.size - at.h),
                         min(step.w, s.w.size - at.w)};
      result = (dim4){1, tile.c, is_summed(s.h) ? 1 : tile.h, is_summed(s.w) ? 1 : tile.w};
      okk_gdma_32bit_cpy_S2L(kInput, element_at(p->input_addr, index_of(&at, &from)), &tile, NULL,
                             &from);
      sum_windows(sums, &tile, &result);
      if (is_summed(s.c) && result.c > 1) {
        sum_channels(sums, &result);
        result.c = 1;
      }
      if (sums != kTotals) okk_bdc_add(kTotals, kTotals, sums, &result, NULL, NULL, NULL);
      sums = kTileSums;
    } while (next_tile(&at, &step, &s, true));
    okk_gdma_32bit_cpy_L2S(element_at(p->output_addr, index_of(&at, &to)), kTotals, &result, &to,
                           NULL);
  } while (next_tile(&at, &step, &s, false));
  okk_poll();
}

#ifndef TECHNIQUE_ONLY  // best.c falls back on this file.
void reduce_sum_contest(const void* args) { sum_plainly(args); }
OKKERNEL_FUNC_REGISTER(reduce_sum_contest);
#endif
