// Spreads K over the NPUs, for long sums whose output is too small to spread.
//
// Each NPU takes a slice of K: that piece of every left row, and those rows of the right matrix,
// which are one run in memory however narrow it is. A depthwise convolution with a left row's piece
// as its kernel, one column wide, sums the slice. A 1x1 convolution with weights of one then adds
// up the NPUs' partial sums.

#ifndef K_ACROSS_NPUS_H
#define K_ACROSS_NPUS_H

#include "pipeline.h"

enum {
  // Each row takes a command, and the halves must hold a slice of every row and column.
  MAX_SLICED_ROWS = 32,
  MAX_SLICED_COLUMNS = 64,
  MAX_SLICE = 512,
  PARTIAL_SUMS = OUTPUT_START,
  TOTALS = OUTPUT_START + OUTPUT_HALF,
  ONES = TOTALS + OUTPUT_HALF / 2,
};

// `npus` slices of `length` terms each, from term `start` on.
typedef struct {
  int start, npus, length;
  local_addr_t left, right;
} Slices;

INLINE bool has_small_output(const Job* job) {
  return job->m <= MAX_SLICED_ROWS && job->n <= MAX_SLICED_COLUMNS;
}

static void sum_slices(const Job* job, const Slices* slices) {
  const int pitch = round_up(job->n, ALIGNED_FLOATS);
  const dim4 partial_sums = {job->m, slices->npus, 1, job->n};
  if (slices->length > 1) {
    const dim4 right = {1, slices->npus, slices->length, job->n};
    for (int row = 0; row < job->m; ++row) {
      okk_bdc_depthwise2d(PARTIAL_SUMS + row * pitch * FLOAT_BYTES, slices->right,
                          slices->left + row * slices->length * FLOAT_BYTES, /*bias_addr=*/0,
                          &right, slices->length, 1, /*using_bias=*/false, NULL, NULL, NULL);
    }
  } else {  // Lone products, for all rows in one command.
    static const dim4 same_for_columns = {1, 1, 1, 0}, same_for_rows = {0, 0, 0, 1};
    okk_bdc_mul(PARTIAL_SUMS, slices->left, slices->right, &partial_sums, NULL, &same_for_columns,
                &same_for_rows);
  }
  static const dim4 pair_stride = {1, 1, 1, 1};
  okk_bdc_conv2d(TOTALS, PARTIAL_SUMS, ONES, /*bias_addr=*/0, &partial_sums, 1, 1, 1, NULL,
                 &pair_stride, /*using_bias=*/false, /*result_add=*/slices->start > 0, NULL, NULL,
                 NULL);
}

static void load_slices(const Job* job, const Slices* slices) {
  const dim4 right = {1, slices->npus, slices->length, job->n};
  okk_gdma_32bit_cpy_S2L(slices->right, element_address(job->right, job->n, slices->start, 0),
                         &right, NULL, NULL);
  const dim4 left = {job->m, slices->npus, 1, slices->length};
  const dim4 local_stride = {slices->length, slices->length, slices->length, 1};
  const dim4 global_stride = {job->k, slices->length, slices->length, 1};
  okk_gdma_32bit_cpy_S2L(slices->left, element_address(job->left, job->k, 0, slices->start), &left,
                         &local_stride, &global_stride);
}

// Slices are equally long, so the last few terms go one to an NPU. After them `npus` is zero.
INLINE Slices slices_after(const Job* job, const Slices* last) {
  const int start = last->start + last->npus * last->length;
  const unsigned remaining = job->k - start;
  return (Slices){start, smaller(remaining, NPUS), larger(1, smaller(remaining / NPUS, MAX_SLICE)),
                  last->left ^ LEFT_HALF, last->right ^ RIGHT_HALF};
}

// The job must have a small output.
static void multiply_with_k_across_npus(const Job* job) {
  Slices current = slices_after(job, &(Slices){0, 0, 0, LEFT_START, RIGHT_START});
  load_slices(job, &current);
  static const dim4 ones = {1, 1, 1, NPUS};
  okk_gdma_32bit_set_C_local(ONES, (x32){.fp32 = 1}, &ones, NULL);
  while (current.npus > 0) {
    const Slices next = slices_after(job, &current);
    okk_parallel_start();
    if (next.npus > 0) load_slices(job, &next);
    sum_slices(job, &current);
    okk_parallel_end();
    current = next;
  }
  okk_gdma_32bit_cpy_L2S(job->output, TOTALS, &(dim4){job->m, 1, 1, job->n}, NULL, NULL);
}

#endif  // K_ACROSS_NPUS_H
