// The outer side goes over the NPUs, so each takes blocks of [terms, inner] as they lie in memory.
// A channel holds up to 16 small blocks, which makes its load and its store whole bursts.

#pragma once

#include "pieces.h"

// The rest of the input's room is for padding, and for a channel that only some NPUs have.
enum { kBlockFloats = 40960, kChannelFloats = 4096, kMaxWindowStride = 15 };
enum { kLastFloats = 128 * 1024 };

INLINE bool blocks_fit(const Sums* job) {
  return max(job->terms, job->inner) <= kMaxSide && max(job->terms, 4) * job->inner <= kBlockFloats;
}

INLINE int power_of_two_within(unsigned value) { return 0x80000000U >> __builtin_clz(value); }

INLINE void cut_blocks(const Sums* job, Piece* piece) {
  const int floats = max(job->terms, 4) * job->inner;
  int count = job->outer - piece->start;
  if (count * floats > kLastFloats) {
    // A window along rows takes two of them at a time.
    count = min(shrinking_piece(count, floats, kLastFloats, job->inner == 1 ? 2 * kNpus : kNpus),
                divide(kBlockFloats, floats) * kNpus);
  }
  // The width divides the count, and leaves a channel for each NPU.
  int width = 1;
  if (job->inner == 1 || (job->terms <= kMaxWindowStride && floats <= kChannelFloats / 16)) {
    const int widest = floats <= kChannelFloats / 16 ? 16 : 2;
    if (count > kMaxChannels) count = min(count, kMaxChannels * widest) & -widest;
    width = count | widest | power_of_two_within(count >> 6 | 2);
    width &= -width;
  } else {
    count = min(count, kMaxChannels);
  }
  piece->count = count;
  piece->width = width;
}

INLINE int channels_of(const Piece* piece) {
  return piece->count >> (31 - __builtin_clz(piece->width));
}

INLINE void load_blocks(const Sums* job, const Piece* piece) {
  const int floats = job->terms * job->inner;
  okk_gdma_32bit_cpy_S2L(piece->half, element_at(job->input, piece->start * floats),
                         &(dim4){1, channels_of(piece), 1, piece->width * floats}, NULL, NULL);
}

INLINE void sum_blocks(const Sums* job, const Piece* piece) {
  const int width = piece->width, terms = job->terms;
  const bool rows = job->inner == 1;
  const dim4 image = {1, channels_of(piece), rows ? width : width * terms,
                      rows ? terms : job->inner};
  sum_under_window(piece->half, &image, rows ? (dim2){1, terms} : (dim2){terms, 1},
                   rows || width == 1 ? 1 : terms, width * job->inner);
}

INLINE void store_blocks(const Sums* job, const Piece* piece) {
  okk_gdma_32bit_cpy_L2S(element_at(job->output, piece->start * job->inner), piece->half + kSums,
                         &(dim4){1, channels_of(piece), 1, piece->width * job->inner}, NULL, NULL);
}

INLINE void sum_in_blocks(const Sums* job) {
  run_pieces(job, job->outer, cut_blocks, load_blocks, sum_blocks, store_blocks);
}
