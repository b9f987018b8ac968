// For a job whose longest side is M or N. The smaller input stays in local memory, and panels of
// the other one stream past it, each with the whole of K. The panels follow a ramp (ramp.h).

#ifndef PANELS_H
#define PANELS_H

#include "ramp.h"

// Each panel of columns cuts every row, and a cut costs more where it splits a burst.
enum { LEAST_COLUMNS = 64, LEAST_RAGGED_COLUMNS = 640 };

INLINE bool right_can_stay(const Job* job) {
  return job->k <= MAX_CHANNELS && job->n <= MAX_IMAGE_WIDTH &&
         divide_up(job->k, NPUS) * image_pitch(job->n) <= 2 * RIGHT_HALF / FLOAT_BYTES;
}

INLINE bool left_can_stay(const Job* job) {
  return job->k <= MAX_CHANNELS && job->m <= MAX_CHANNELS &&
         divide_up(job->m, NPUS) * image_pitch(job->k) <= 2 * LEFT_HALF / FLOAT_BYTES;
}

// A vector of the output also pays for its result and, if K is short, for the kernel's one tap.
INLINE float vector_cycles(const Job* job) { return larger(job->k, 18) * PRODUCT_CYCLES + 3; }

static void multiply_in_row_panels(const Job* job) {
  Step step = whole_step(job);
  load_image(job, NULL, &step);  // It moves while the CPU plans.
  const int fitting = rows_that_fit(LEFT_HALF, larger(image_pitch(job->n), weights_pitch(job->k)));
  const Costs costs = {job->k * float_cycles(job->k),
                       divide_up(job->n, LANES) * vector_cycles(job) / NPUS,
                       job->n * float_cycles(job->n)};
  const Ramp ramp = plan_ramp(job->m, smaller(fitting, MAX_CHANNELS & -NPUS), costs);
  step.rows = next_piece(&ramp, (Span){0, 0}, NPUS);
  load_weights(job, NULL, &step);
  Step done;
  do {
    okk_parallel_start();
    if (step.rows.start > 0) store_image(job, NULL, &done);
    convolve_tile(job, NULL, &step);
    done = step;
    step.rows = next_piece(&ramp, step.rows, NPUS);
    step.left ^= LEFT_HALF;
    step.output ^= OUTPUT_HALF;
    if (step.rows.size > 0) load_weights(job, NULL, &step);
    okk_parallel_end();
  } while (step.rows.size > 0);
  store_image(job, NULL, &done);
}

INLINE void load_columns(const Job* job, Span columns, int half) {
  okk_gdma_32bit_cpy_S2L(RIGHT_START + half * RIGHT_HALF,
                         element_address(job->right, 0, 0, columns.start),
                         &(dim4){1, job->k, 1, columns.size}, NULL, &(dim4){0, job->n, 0, 1});
}

INLINE void store_columns(const Job* job, Span columns, int half) {
  okk_gdma_32bit_cpy_L2S(element_address(job->output, 0, 0, columns.start),
                         OUTPUT_START + half * OUTPUT_HALF, &(dim4){1, job->m, 1, columns.size},
                         &(dim4){0, job->n, 0, 1}, NULL);
}

static void multiply_in_column_panels(const Job* job) {
  okk_gdma_32bit_cpy_S2L(LEFT_START, job->left, &(dim4){1, job->m, 1, job->k}, NULL, NULL);
  const int least = job->n % LANES ? LEAST_RAGGED_COLUMNS : LEAST_COLUMNS;
  const int slots = divide_up(job->m, NPUS);
  const int fitting =
      quotient(RIGHT_HALF / FLOAT_BYTES, larger(divide_up(job->k, NPUS), 2 * slots)) &
      -ALIGNED_FLOATS;
  Span columns = {0, smaller(smaller(least, fitting), job->n)}, done = {0, 0};
  load_columns(job, columns, 0);

  const float moving = float_cycles(job->n);
  const Costs costs = {job->k * moving, slots * vector_cycles(job) / LANES, job->m * moving};
  Ramp ramp = plan_ramp(job->n, fitting, costs);
  ramp.first = larger(ramp.first, least);
  ramp.last = larger(ramp.last, least / 2);
  int half = 0;
  for (; columns.size > 0; half ^= 1) {
    const Span next = next_piece(&ramp, columns, LANES);
    okk_parallel_start();
    if (next.size > 0) load_columns(job, next, half ^ 1);
    multiply_aligned(OUTPUT_START + half * OUTPUT_HALF, LEFT_START, RIGHT_START + half * RIGHT_HALF,
                     (Tile){job->m, job->k, columns.size}, image_pitch(job->k),
                     /*result_add=*/false);
    if (done.size > 0) store_columns(job, done, half ^ 1);
    okk_parallel_end();
    done = columns;
    columns = next;
  }
  store_columns(job, done, half ^ 1);
}

#endif  // PANELS_H
