// Large windows that tile the image, as in global pooling. A window costs the same for one output
// as for 16, so it is split in two. A channel takes a band that is one window high, and averages it
// down, on all lanes. The row that is left is cut into a row for each window, and averaged across.

#pragma once

#include "pieces.h"

enum { kColumnMeans = kResults + kResults / 2 };

INLINE bool tiles_side(int size, int kernel, int stride) {
  return kernel == size || (kernel == stride && divide(size, kernel) * kernel == size);
}

// Enough for the band, and for its two rows of means.
INLINE int band_room(const param_t* p) { return max(p->kernel_h, 2) * aligned(p->W); }

INLINE bool suits_bands(const param_t* p) {
  return p->kernel_h * p->kernel_w >= 64 &&
         (p->pad_top | p->pad_bottom | p->pad_left | p->pad_right) == 0 &&
         tiles_side(p->H, p->kernel_h, p->stride_h) && tiles_side(p->W, p->kernel_w, p->stride_w) &&
         max(p->kernel_h, p->W) <= kMaxSide && band_room(p) <= kRoomFloats;
}

INLINE int cut_bands(const param_t* p, int rest) {
  return min(shrinking_piece(rest, p->kernel_h * p->W, band_room(p), 1 << 19), kMaxChannels);
}

INLINE void load_bands(const param_t* p, Piece piece) {
  const int floats = p->kernel_h * p->W;
  okk_gdma_32bit_cpy_S2L(piece.half, element_at(p->input_addr, piece.start * floats),
                         &(dim4){1, piece.count, 1, floats}, NULL, NULL);
}

INLINE void pool_bands(const param_t* p, Piece piece) {
  const local_addr_t means = piece.half + kColumnMeans;
  okk_bdc_avg_pool2d(means, piece.half, &(dim4){1, piece.count, p->kernel_h, p->W}, p->kernel_h, 1,
                     NULL, NULL);
  okk_bdc_avg_pool2d(piece.half + kResults, means,
                     &(dim4){1, piece.count, divide(p->W, p->kernel_w), p->kernel_w}, 1,
                     p->kernel_w, NULL, NULL);
}

INLINE void store_bands(const param_t* p, Piece piece) {
  const int windows = divide(p->W, p->kernel_w);
  okk_gdma_32bit_cpy_L2S(element_at(p->output_addr, piece.start * windows), piece.half + kResults,
                         &(dim4){1, piece.count, 1, windows}, NULL, NULL);
}

static void pool_in_bands(const param_t* p) {
  const int bands = p->N * p->C * divide(p->H, p->kernel_h);
  run_pieces(p, bands, cut_bands, load_bands, pool_bands, store_bands);
}
