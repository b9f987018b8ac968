// The inner side goes over the NPUs, for blocks that are few or too large. The matrix layout gives
// each NPU a strip of every row, and a window as high as the block sums it. Pieces count outputs.

#pragma once

#include "pieces.h"

enum { kWidestStrip = 992 };  // A matrix has at most 65535 columns.
enum { kMostStripTerms = kInputFloats / 32 };

INLINE bool suits_strips(const Sums* job) {
  return job->inner >= 512 && job->terms <= kMostStripTerms;
}

INLINE int column_of(const Sums* job, const Piece* piece) {
  return piece->start - divide(piece->start, job->inner) * job->inner;
}

INLINE void cut_strips(const Sums* job, Piece* piece) {
  const int widest = min(divide(kInputFloats, job->terms), kWidestStrip) & -32;
  piece->count = min(job->inner - column_of(job, piece), widest * kNpus);
  piece->width = aligned(per_npu(piece->count));
}

INLINE void load_strips(const Sums* job, const Piece* piece) {
  const int column = column_of(job, piece);
  okk_gdma_32bit_matrix_S2L(piece->half,
                            element_at(job->input, (piece->start - column) * job->terms + column),
                            job->terms, piece->count, piece->width, job->inner);
}

INLINE void sum_strips(const Sums* job, const Piece* piece) {
  const dim4 image = {1, divide_up(piece->count, piece->width), job->terms, piece->width};
  sum_under_window(piece->half, &image, (dim2){job->terms, 1}, 1, piece->width);
}

INLINE void store_strips(const Sums* job, const Piece* piece) {
  okk_gdma_32bit_matrix_L2S(element_at(job->output, piece->start), piece->half + kSums, 1,
                            piece->count, piece->width, piece->count);
}

static void sum_in_strips(const Sums* job) {
  run_pieces(job, job->outer * job->inner, cut_strips, load_strips, sum_strips, store_strips);
}
