// One mean for each of many small planes. Alone, such a plane would fill its bursts badly, and its
// mean would take a burst of its own. So a channel takes a run of planes, each as one row.

#pragma once

#include "pieces.h"

// Runs are multiples of 16 planes. The matrix layout lets the last run end anywhere, but takes only
// 65535 floats, which must be a run for each NPU.
enum { kRunPlanes = 16, kMaxMatrixFloats = 65535, kLongestRun = 1008 };

INLINE bool suits_rows(const param_t* p) {
  return p->kernel_h == p->H + p->pad_top + p->pad_bottom &&
         p->kernel_w == p->W + p->pad_left + p->pad_right &&
         p->H * p->W <= kMaxMatrixFloats / (kNpus * kRunPlanes);
}

INLINE int cut_rows(const param_t* p, int rest) {
  const int pixels = p->H * p->W;
  if (rest * pixels <= kMaxMatrixFloats && rest <= kNpus * kLongestRun) return rest;
  const int wanted = max(per_npu(rest - (rest >> 2)), kRunPlanes);
  return (min(wanted, min(divide(kRoomFloats, pixels), kLongestRun)) & -kRunPlanes) * kNpus;
}

INLINE int run_of(Piece piece) { return (per_npu(piece.count) + kRunPlanes - 1) & -kRunPlanes; }

INLINE void load_rows(const param_t* p, Piece piece) {
  const int pixels = p->H * p->W, floats = piece.count * pixels, width = run_of(piece) * pixels;
  const global_addr_t from = element_at(p->input_addr, piece.start * pixels);
  if (floats <= kMaxMatrixFloats) {
    okk_gdma_32bit_matrix_S2L(piece.half, from, 1, floats, width, floats);
  } else {
    okk_gdma_32bit_cpy_S2L(piece.half, from, &(dim4){1, kNpus, 1, width}, NULL, NULL);
  }
}

INLINE void pool_rows(const param_t* p, Piece piece) {
  const int pixels = p->H * p->W, window = p->kernel_h * p->kernel_w;
  const local_addr_t means = piece.half + kResults;
  dim4 shape = {1, kNpus, run_of(piece), pixels};
  okk_bdc_avg_pool2d(means, piece.half, &shape, 1, pixels, NULL, NULL);
  shape.w = 1;
  if (p->count_include_pad && window > pixels) {
    okk_bdc_mul_C(means, means, (float)pixels / window, &shape, NULL, NULL);
  }
}

INLINE void store_rows(const param_t* p, Piece piece) {
  okk_gdma_32bit_matrix_L2S(element_at(p->output_addr, piece.start), piece.half + kResults, 1,
                            piece.count, run_of(piece), piece.count);
}

static void pool_in_rows(const param_t* p) {
  run_pieces(p, p->N * p->C, cut_rows, load_rows, pool_rows, store_rows);
}
