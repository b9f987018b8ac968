// RMSNorm: each NPU takes whole rows. A row's squares are folded into an image 32 floats wide and
// averaged down, then across, so that the long part of the sum uses every lane. Strides of zero
// spread the factor over its row, and the weights over an NPU's rows.

#include <stddef.h>

#include "okk_arithmetic.h"

typedef struct {
  int rows, columns;
  float epsilon;
  unsigned long long output_addr, inverse_rms_addr, input_addr, weight_addr;
} __attribute__((packed)) param_t;

enum {
  kRows = 0,
  kSquares = 2 * kBankBytes,
  kWeights = 4 * kBankBytes,
  kMeans = 6 * kBankBytes,
  kFactors = 7 * kBankBytes,
  kBufferFloats = kSquares / kFloatBytes,
  kFold = 32,  // The aligned layout pads a row to a multiple of this.
};

// Leaves each row's inverse_rms at kFactors.
INLINE void find_factors(const param_t* p, const dim4* tile) {
  const int padded = aligned(tile->w);
  const dim4 folded = {1, tile->c, padded / kFold, kFold};
  const dim4 means = {1, tile->c, 1, kFold}, factors = {1, tile->c, 1, 1};
  okk_bdc_mul(kSquares, kRows, kRows, tile, NULL, NULL, NULL);
  okk_bdc_avg_pool2d(kMeans, kSquares, &folded, folded.h, 1, NULL, NULL);
  okk_bdc_avg_pool2d(kFactors, kMeans, &means, 1, kFold, NULL, NULL);
  if (padded != tile->w)  // The zeros were counted in the mean.
    okk_bdc_mul_C(kFactors, kFactors, (float)padded / tile->w, &factors, NULL, NULL);
  okk_bdc_add_C(kFactors, kFactors, p->epsilon, &factors, NULL, NULL);
  okk_bdc_rsqrt(kFactors, kFactors, &factors);
}

void rms_norm_contest(const void* args) {
  const param_t* p = args;
  const int columns = p->columns, padded = aligned(columns);
  const int tile_rows = min(min(divide(kBufferFloats, padded) * kNpus, kMaxChannels), p->rows);
  const dim4 same_row = {0, 0, 0, 1}, same_float = {0, kFold, 0, 0};

  okk_initialize();
  const dim4 copies = {1, min(p->rows, kNpus), 1, columns};
  okk_gdma_32bit_cpy_S2L(kWeights, p->weight_addr, &copies, NULL, &same_row);
  if (padded != columns) {  // Nothing overwrites these zeros.
    const dim4 padding = {1, tile_rows, 1, padded - columns}, stride = {0, padded, 0, 1};
    okk_gdma_32bit_set_C_local(kSquares + columns * kFloatBytes, (x32){.fp32 = 0}, &padding,
                               &stride);
  }
  for (int row = 0; row < p->rows; row += tile_rows) {
    const dim4 tile = {1, min(tile_rows, p->rows - row), 1, columns}, factors = {1, tile.c, 1, 1};
    okk_gdma_32bit_cpy_S2L(kRows, element_at(p->input_addr, row * columns), &tile, NULL, NULL);
    find_factors(p, &tile);
    okk_bdc_mul(kRows, kRows, kFactors, &tile, NULL, NULL, &same_float);
    okk_bdc_mul(kRows, kRows, kWeights, &tile, NULL, NULL, &same_row);
    okk_gdma_32bit_cpy_L2S(element_at(p->output_addr, row * columns), kRows, &tile, NULL, NULL);
    okk_gdma_32bit_cpy_L2S(element_at(p->inverse_rms_addr, row), kFactors, &factors, NULL, NULL);
  }
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(rms_norm_contest);
