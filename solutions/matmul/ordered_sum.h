// Adds the terms of every sum in the order of k, so that the result equals a plain fp32 loop's bit
// for bit, and still sums hundreds of terms a command.
//
// okk_bdc_matmul adds the even terms in order, the odd terms in order, and then the two. So zeros
// go at every odd place. result_add would add the earlier sums last, so they come in as the first
// terms instead: rows on top of the right tile, which identity columns of the left tile pick out.
//
//                                     | s0 |   the sums so far of row 0
//                                     | 0  |
//   | 1 0 0 0   a00 0 a01 0 ... |     | s1 |   and of row 1
//   | 0 0 1 0   a10 0 a11 0 ... |  x  | 0  |
//                                     | b0 |   row 0 of the right tile
//                                     | 0  |
//                                     | b1 |
//
// It takes twice the arithmetic, which is free while the kernel waits for memory.

#ifndef ORDERED_SUM_H
#define ORDERED_SUM_H

#include "matrix_layout.h"
#include "pipeline.h"

enum {
  // Rows a command. The identity grows with the square of it, and fills the channel on NPU 0.
  GROUP = 16,
  SPREAD_WIDTH = 2 * GROUP,
  ORDERED_ROWS = 4 * GROUP,
  // A left half holds the tile as loaded, and after it the tile with its zeros.
  SPREAD_OFFSET = ORDERED_ROWS * SPREAD_WIDTH * FLOAT_BYTES,
};

static void sum_in_order(const Job* job, const Plan* plan, const Step* step) {
  const int pitch = row_bytes(plan->width) / FLOAT_BYTES;
  const int channels = divide_up(step->columns.size, plan->width);
  const local_addr_t spread = step->left + SPREAD_OFFSET;
  const dim4 terms = {step->rows.size, divide_up(step->depth.size, GROUP), 1, GROUP};
  static const dim4 even_columns = {SPREAD_WIDTH, SPREAD_WIDTH, SPREAD_WIDTH, 2};
  copy_floats(spread + NPU_BYTES, step->left + NPU_BYTES, &terms, &even_columns, NULL);

  FOR_EACH_SPAN(group, step->rows.size, GROUP) {
    const local_addr_t sums = step->output + group.start * pitch * FLOAT_BYTES;
    const dim4 shape = {group.size, channels, 1, plan->width};
    const dim4 even_rows = {2 * pitch, pitch, pitch, 1};
    if (step->depth.start > 0) {
      copy_floats(step->right, sums, &shape, &even_rows, NULL);
    } else {  // Row 1 stays zero.
      const dim4 repeated = {0, pitch, pitch, 1};
      copy_floats(step->right, step->right + pitch * FLOAT_BYTES, &shape, &even_rows, &repeated);
    }
    okk_bdc_matmul(sums, spread + group.start * SPREAD_WIDTH * FLOAT_BYTES, step->right,
                   /*bias_addr=*/0, group.size, 2 * (GROUP + step->depth.size),
                   channels * plan->width, SPREAD_WIDTH, plan->width, /*using_bias=*/false,
                   /*result_add=*/false);
  }
}

static void load_factors(const Job* job, const Plan* plan, const Step* step) {
  load_tile((Buffer){step->left + NPU_BYTES, GROUP}, job->left, job->k, step->rows, step->depth);
}

// Whole channels first, then the narrower one that may remain.
static void load_even_rows(const Job* job, const Plan* plan, const Step* step) {
  const int pitch = row_bytes(plan->width) / FLOAT_BYTES;
  const int channels = step->columns.size / plan->width;
  const int whole = channels * plan->width;
  const local_addr_t to = step->right + 2 * GROUP * pitch * FLOAT_BYTES;
  const global_addr_t from =
      element_address(job->right, job->n, step->depth.start, step->columns.start);
  const dim4 even_rows = {2 * pitch, pitch, pitch, 1};
  const dim4 stride = {job->n, plan->width, plan->width, 1};
  if (whole > 0) {
    const dim4 shape = {step->depth.size, channels, 1, plan->width};
    okk_gdma_32bit_cpy_S2L(to, from, &shape, &even_rows, &stride);
  }
  if (whole < step->columns.size) {
    const dim4 shape = {step->depth.size, 1, 1, step->columns.size - whole};
    okk_gdma_32bit_cpy_S2L(to + channels * NPU_BYTES, from + whole * FLOAT_BYTES, &shape,
                           &even_rows, &stride);
  }
}

static void store_sums(const Job* job, const Plan* plan, const Step* step) {
  const global_addr_t to =
      element_address(job->output, job->n, step->rows.start, step->columns.start);
  okk_gdma_32bit_matrix_L2S(to, step->output, step->rows.size, step->columns.size, plan->width,
                            job->n);
}

// Zeroes the start of both halves. The GDMA writes a few zeros, and the faster BDC repeats them.
static void clear_halves(local_addr_t start, int half, int bytes) {
  static const dim4 seed = {1, NPUS, 1, ALIGNED_FLOATS};
  static const dim4 repeated = {0, ALIGNED_FLOATS, 0, 1};
  const dim4 shape = {2, NPUS, bytes / (ALIGNED_FLOATS * FLOAT_BYTES), ALIGNED_FLOATS};
  const dim4 stride = {half / FLOAT_BYTES, 0, ALIGNED_FLOATS, 1};
  okk_gdma_32bit_set_C_local(OUTPUT_START, (x32){.fp32 = 0}, &seed, NULL);
  copy_floats(start, OUTPUT_START, &shape, &stride, &repeated);
}

static void write_identities(local_addr_t spread) {
  static const dim4 shape = {ORDERED_ROWS / GROUP, 1, GROUP, 1};
  static const dim4 diagonal = {GROUP * SPREAD_WIDTH, 0, SPREAD_WIDTH + 2, 1};
  okk_gdma_32bit_set_C_local(spread, (x32){.fp32 = 1}, &shape, &diagonal);
}

#ifndef ORDERED_WIDTH
#define ORDERED_WIDTH 32
#endif

static void multiply_in_order(const Job* job) {
  const int width = smaller(job->n, ORDERED_WIDTH);
  const int depth = smaller(job->k, RIGHT_HALF / (2 * row_bytes(ORDERED_WIDTH)) - GROUP);
  // Claiming whole halves keeps every tile where the zeros are.
  const Plan plan = {{ORDERED_ROWS, depth, NPUS * width}, LEFT_HALF, RIGHT_HALF, width};
  clear_halves(RIGHT_START, RIGHT_HALF, 2 * (GROUP + depth) * row_bytes(width));
  clear_halves(LEFT_START, LEFT_HALF, 2 * SPREAD_OFFSET);
  write_identities(LEFT_START + SPREAD_OFFSET);
  write_identities(LEFT_START + LEFT_HALF + SPREAD_OFFSET);
  run_pipeline(job, &plan, load_factors, load_even_rows, sum_in_order, store_sums);
}

#endif  // ORDERED_SUM_H
