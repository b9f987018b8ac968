// A pipeline for sums, which wait for their loads. Only the last piece's arithmetic overlaps
// nothing, so each piece takes most of what is left, and the last is small.

#pragma once

#include <stddef.h>

#include "okk_axis.h"

// The tensor as [outer, terms, inner], of which the middle side is summed.
typedef struct {
  global_addr_t output, input;
  int outer, terms, inner;
} Sums;

// Pieces take the halves of local memory in turn. A half holds an input and then its sums.
enum { kHalfBytes = kNpuBytes / 2, kSums = 3 * kBankBytes, kInputFloats = kSums / kFloatBytes };

// What `start` and `count` count is the technique's choice. `width` is one NPU's share of them.
typedef struct {
  int start, count, width;
  local_addr_t half;
} Piece;

// Fills in the piece's count and width.
typedef void Cut(const Sums* job, Piece* piece);
typedef void Stage(const Sums* job, const Piece* piece);

// All of `rest` if it has at most `last_floats`, else 3/4 in multiples of `multiple`, a power of 2.
INLINE int shrinking_piece(int rest, int floats_each, int last_floats, int multiple) {
  if (rest * floats_each <= last_floats || rest <= multiple) return rest;
  return max((rest - (rest >> 2)) & -multiple, multiple);
}

INLINE void run_pieces(const Sums* job, int total, Cut* cut, Stage* load, Stage* sum,
                       Stage* store) {
  Piece current = {0, 0, 0, 0};
  cut(job, &current);
  load(job, &current);
  if (current.count < total) {
    Piece done = current;
    do {
      Piece next = {current.start + current.count, 0, 0, current.half ^ kHalfBytes};
      cut(job, &next);
      okk_parallel_start();
      if (current.start > 0) store(job, &done);
      load(job, &next);
      sum(job, &current);
      okk_parallel_end();
      done = current;
      current = next;
    } while (current.start + current.count < total);
    okk_parallel_start();
    store(job, &done);
    sum(job, &current);
    okk_parallel_end();
  } else {
    sum(job, &current);
  }
  store(job, &current);
}

// The chip has no call that sums, so this averages and multiplies.
INLINE void sum_under_window(local_addr_t half, const dim4* image, dim2 window, int stride,
                             int sums) {
  okk_bdc_avg_pool2d(half + kSums, half, image, window.h, window.w, NULL, &(dim2){stride, 1});
  okk_bdc_mul_C(half + kSums, half + kSums, window.h * window.w, &(dim4){1, image->c, 1, sums},
                NULL, NULL);
}
