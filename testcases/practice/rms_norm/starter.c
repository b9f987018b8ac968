// A starter for rms_norm: it takes all rows at once and averages each with one window, so the
// matrix must fit in local memory, and a row may have at most 2047 columns.

#include <stddef.h>

#include "okk.h"

typedef struct {
  int rows, columns;
  float epsilon;
  unsigned long long output_addr, inverse_rms_addr, input_addr, weight_addr;
} __attribute__((packed)) param_t;

enum { kRows = 0, kSquares = 0x20000, kWeights = 0x40000, kFactors = 0x60000 };

void rms_norm_contest(const void* args) {
  const param_t* p = args;
  const dim4 shape = {1, p->rows, 1, p->columns}, one_each = {1, p->rows, 1, 1};
  const dim4 same_row = {0, 0, 0, 1};
  const dim4 same_float = {0, 32, 0, 0};  // An aligned channel takes at least 32 floats.
  okk_initialize();
  okk_gdma_32bit_cpy_S2L(kRows, p->input_addr, &shape, NULL, NULL);
  okk_gdma_32bit_cpy_S2L(kWeights, p->weight_addr, &shape, NULL, &same_row);
  okk_bdc_mul(kSquares, kRows, kRows, &shape, NULL, NULL, NULL);
  okk_bdc_avg_pool2d(kFactors, kSquares, &shape, 1, p->columns, NULL, NULL);
  okk_bdc_add_C(kFactors, kFactors, p->epsilon, &one_each, NULL, NULL);
  okk_bdc_rsqrt(kFactors, kFactors, &one_each);
  okk_bdc_mul(kRows, kRows, kFactors, &shape, NULL, NULL, &same_float);
  okk_bdc_mul(kRows, kRows, kWeights, &shape, NULL, NULL, NULL);
  okk_gdma_32bit_cpy_L2S(p->output_addr, kRows, &shape, NULL, NULL);
  okk_gdma_32bit_cpy_L2S(p->inverse_rms_addr, kFactors, &one_each, NULL, NULL);
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(rms_norm_contest);
