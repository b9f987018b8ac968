// For very many rows of a few floats each, such as points under a 3x3 transform.
//
// A convolution takes 4095 rows at most, and the CPU cannot issue such commands fast enough. Here
// each NPU takes a long run of rows and its own copy of the right matrix. One element-wise command
// then adds a term to every sum: zero strides repeat a column of the left matrix across the output,
// and a row of the right matrix down it.

#ifndef SHORT_ROWS_H
#define SHORT_ROWS_H

#include "convolution_tiles.h"

// `npus` runs of `length` rows each, from row `start` on.
typedef struct {
  int start, npus, length;
  int half;  // As an offset into the left matrix's and the output's banks.
} Runs;

// Each term takes a command, which needs enough rows to be worth it.
INLINE bool has_short_rows(const Job* job) {
  return job->k <= LANES && job->n <= 2 * LANES && job->m >= 4096 * job->k;
}

// Runs are equally long, so the last few rows go one to an NPU. After them `npus` is zero.
INLINE Runs runs_after(const Job* job, const Runs* last, int longest) {
  const int start = last->start + last->npus * last->length;
  const unsigned remaining = job->m - start;
  return (Runs){start, smaller(remaining, NPUS), larger(1, smaller(remaining / NPUS, longest)),
                last->half ^ BANK_BYTES};
}

static void load_runs(const Job* job, const Runs* runs) {
  okk_gdma_32bit_cpy_S2L(LEFT_START + runs->half,
                         element_address(job->left, job->k, runs->start, 0),
                         &(dim4){1, runs->npus, runs->length, job->k}, NULL, NULL);
}

static void multiply_runs(const Job* job, const Runs* runs) {
  const dim4 shape = {1, runs->npus, runs->length, job->n};
  const dim4 same_across = {0, 0, job->k, 0};
  static const dim4 same_down = {0, 0, 0, 1};
  for (int term = 0; term < job->k; ++term) {
    (term == 0 ? okk_bdc_mul : okk_bdc_mac)(
        OUTPUT_START + runs->half, LEFT_START + runs->half + term * FLOAT_BYTES,
        RIGHT_START + term * job->n * FLOAT_BYTES, &shape, NULL, &same_across, &same_down);
  }
}

static void store_runs(const Job* job, const Runs* runs) {
  okk_gdma_32bit_cpy_L2S(element_address(job->output, job->n, runs->start, 0),
                         OUTPUT_START + runs->half, &(dim4){1, runs->npus, runs->length, job->n},
                         NULL, NULL);
}

static void multiply_short_rows(const Job* job) {
  static const dim4 same_for_npus = {0, 0, 0, 1};
  okk_gdma_32bit_cpy_S2L(RIGHT_START, job->right, &(dim4){1, NPUS, 1, job->k * job->n}, NULL,
                         &same_for_npus);
  const int fitting = quotient(BANK_BYTES / FLOAT_BYTES, larger(job->k, job->n)) & -LANES;
  const int longest = smaller(fitting, round_up(divide_up(job->m, 2 * NPUS), LANES));
  Runs current = runs_after(job, &(Runs){0, 0, 0, 0}, longest), done = current;
  load_runs(job, &current);
  while (current.npus > 0) {
    const Runs next = runs_after(job, &current, longest);
    okk_parallel_start();
    if (current.start > 0) store_runs(job, &done);
    if (next.npus > 0) load_runs(job, &next);
    multiply_runs(job, &current);
    okk_parallel_end();
    done = current;
    current = next;
  }
  store_runs(job, &done);
}

#endif  // SHORT_ROWS_H
