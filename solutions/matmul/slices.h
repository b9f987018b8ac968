// For a job whose longest side is K. The output stays in local memory, and slices of K add to it,
// so each input is loaded once. The slices follow a ramp (ramp.h).

#ifndef SLICES_H
#define SLICES_H

#include "ramp.h"

enum { FIRST_SLICE_FLOATS = 80000 };  // They take as long to load as the CPU takes to plan.

INLINE bool output_can_stay(const Job* job) {
  return job->m <= 2048 && job->n <= 16384 &&
         divide_up(job->m, NPUS) * image_pitch(job->n) <= 2 * OUTPUT_HALF / FLOAT_BYTES;
}

INLINE void load_left_slice(const Job* job, Span depth, int half) {
  okk_gdma_32bit_cpy_S2L(LEFT_START + half * LEFT_HALF,
                         element_address(job->left, 0, 0, depth.start),
                         &(dim4){1, job->m, 1, depth.size}, NULL, &(dim4){0, job->k, 0, 1});
}

INLINE void load_right_slice(const Job* job, Span depth, int half) {
  okk_gdma_32bit_cpy_S2L(RIGHT_START + half * RIGHT_HALF,
                         element_address(job->right, job->n, depth.start, 0),
                         &(dim4){1, depth.size, 1, job->n}, NULL, NULL);
}

// `rows` start on NPU 0.
INLINE local_addr_t output_rows(const Job* job, Span rows) {
  return OUTPUT_START + (unsigned)rows.start / NPUS * image_pitch(job->n) * FLOAT_BYTES;
}

INLINE void add_slice(const Job* job, Span rows, Span depth, int half) {
  const int pitch = image_pitch(depth.size);
  const int skipped = (unsigned)rows.start / NPUS * pitch * FLOAT_BYTES;
  multiply_aligned(output_rows(job, rows), LEFT_START + half * LEFT_HALF + skipped,
                   RIGHT_START + half * RIGHT_HALF, (Tile){rows.size, depth.size, job->n}, pitch,
                   /*result_add=*/depth.start > 0);
}

INLINE void store_rows(const Job* job, Span rows) {
  okk_gdma_32bit_cpy_L2S(element_address(job->output, job->n, rows.start, 0),
                         output_rows(job, rows), &(dim4){1, rows.size, 1, job->n}, NULL, NULL);
}

// Most rows of a large output are stored while the last ones get their last slice.
INLINE void finish_slices(const Job* job, Span depth, int half) {
  Span rows = {0, job->m};
  if (job->m >= 2 * NPUS && job->m * job->n >= 32768) {
    const Span most = {0, (job->m * 3 >> 2) & -NPUS};
    rows = (Span){most.size, job->m - most.size};
    add_slice(job, most, depth, half);
    okk_parallel_start();
    store_rows(job, most);
    add_slice(job, rows, depth, half);
    okk_parallel_end();
  } else {
    add_slice(job, rows, depth, half);
  }
  store_rows(job, rows);
}

static void multiply_in_slices(const Job* job) {
  // The first slice needs no plan, so it moves while the CPU makes one.
  const int first = round_up(quotient(FIRST_SLICE_FLOATS, job->m + job->n + 2 * LANES), LANES);
  Span depth = {0, smaller(job->k, first)};
  load_right_slice(job, depth, 0);
  load_left_slice(job, depth, 0);

  const int slots = divide_up(job->m, NPUS);
  const int fitting = smaller(rows_that_fit(RIGHT_HALF, image_pitch(job->n)),
                              quotient(LEFT_HALF / FLOAT_BYTES, slots));
  const Costs costs = {job->m * FLOAT_CYCLES + job->n * float_cycles(job->n),
                       slots * divide_up(job->n, LANES) * PRODUCT_CYCLES, 0};
  const Ramp ramp = plan_ramp(job->k, smaller(fitting, MAX_CHANNELS) & -ALIGNED_FLOATS, costs);
  int half = 0;
  for (; depth.start + depth.size < job->k; half ^= 1) {
    const Span next = next_piece(&ramp, depth, LANES);
    okk_parallel_start();
    load_right_slice(job, next, half ^ 1);
    add_slice(job, (Span){0, job->m}, depth, half);
    load_left_slice(job, next, half ^ 1);
    okk_parallel_end();
    depth = next;
  }
  finish_slices(job, depth, half);
}

#endif  // SLICES_H
