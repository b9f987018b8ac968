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
  // Every row of every tile takes this much in each NPU.
  PITCH = ALIGNED_FLOATS,
  PITCH_BYTES = PITCH * FLOAT_BYTES,
  // Rows a command. Their identity columns fill the left tile's channel on NPU 0.
  GROUP = PITCH / 2,
  ORDERED_ROWS = 4 * GROUP,
  ORDERED_DEPTH = RIGHT_HALF / (2 * PITCH_BYTES) - GROUP,
  ORDERED_COLUMNS = NPUS * PITCH,
  // A left half holds the tile as loaded, and after it the tile with its zeros.
  SPREAD_OFFSET = ORDERED_ROWS * PITCH_BYTES,
};

static const dim4 EVEN_COLUMNS = {PITCH, PITCH, PITCH, 2};
static const dim4 EVEN_ROWS = {2 * PITCH, PITCH, PITCH, 1};
static const dim4 SAME_ROW = {0, PITCH, 0, 1};

static void sum_in_order(UNUSED const Job* job, const Plan* plan, const Step* step) {
  const local_addr_t spread = step->left + SPREAD_OFFSET;
  const dim4 factors = {step->rows.size, divide_up(step->depth.size, GROUP), 1, GROUP};
  copy_floats(spread + NPU_BYTES, step->left + NPU_BYTES, &factors, &EVEN_COLUMNS, NULL);

  const int channels = divide_up(step->columns.size, PITCH);
  FOR_EACH_SPAN(group, step->rows.size, GROUP) {
    const local_addr_t sums = step->output + group.start * PITCH_BYTES;
    const dim4 shape = {group.size, channels, 1, plan->width};
    if (step->depth.start > 0) {
      copy_floats(step->right, sums, &shape, &EVEN_ROWS, NULL);
    } else {  // The sums start from row 1, which is zeros.
      copy_floats(step->right, step->right + PITCH_BYTES, &shape, &EVEN_ROWS, &SAME_ROW);
    }
    okk_bdc_matmul(sums, spread + group.start * PITCH_BYTES, step->right, /*bias_addr=*/0,
                   group.size, 2 * (GROUP + step->depth.size), channels * plan->width, PITCH,
                   plan->width, /*using_bias=*/false, /*result_add=*/false);
  }
}

// From NPU 1 on, past the identity, in channels that are full once spread.
static void load_factors(const Job* job, UNUSED const Plan* plan, const Step* step) {
  load_tile((Buffer){step->left + NPU_BYTES, GROUP}, job->left, job->k, step->rows, step->depth);
}

// Whole channels first, then the narrower one that may remain.
static void load_even_rows(const Job* job, UNUSED const Plan* plan, const Step* step) {
  const int channels = step->columns.size / PITCH;
  const int remainder = step->columns.size % PITCH;
  const local_addr_t to = step->right + 2 * GROUP * PITCH_BYTES;
  const global_addr_t from =
      element_address(job->right, job->n, step->depth.start, step->columns.start);
  const dim4 stride = {job->n, PITCH, PITCH, 1};
  if (channels > 0) {
    const dim4 shape = {step->depth.size, channels, 1, PITCH};
    okk_gdma_32bit_cpy_S2L(to, from, &shape, &EVEN_ROWS, &stride);
  }
  if (remainder > 0) {
    const dim4 shape = {step->depth.size, 1, 1, remainder};
    okk_gdma_32bit_cpy_S2L(to + channels * NPU_BYTES, from + channels * PITCH_BYTES, &shape,
                           &EVEN_ROWS, &stride);
  }
}

static void store_sums(const Job* job, UNUSED const Plan* plan, const Step* step) {
  store_tile((Buffer){step->output, PITCH}, job->output, job->n, step->rows, step->columns);
}

// Zeroes the first rows of both halves. The GDMA writes one, and the faster BDC repeats it.
static void clear_halves(local_addr_t start, int half, int rows) {
  static const dim4 one_row = {1, NPUS, 1, PITCH};
  const dim4 shape = {2, NPUS, rows, PITCH};
  const dim4 stride = {half / FLOAT_BYTES, PITCH, PITCH, 1};
  okk_gdma_32bit_set_C_local(OUTPUT_START, (x32){.fp32 = 0}, &one_row, NULL);
  copy_floats(start, OUTPUT_START, &shape, &stride, &SAME_ROW);
}

static void write_identities(local_addr_t left) {
  static const dim4 shape = {ORDERED_ROWS / GROUP, 1, GROUP, 1};
  static const dim4 diagonal = {GROUP * PITCH, PITCH, PITCH + 2, 1};
  okk_gdma_32bit_set_C_local(left + SPREAD_OFFSET, (x32){.fp32 = 1}, &shape, &diagonal);
}

static void multiply_in_order(const Job* job) {
  clear_halves(RIGHT_START, RIGHT_HALF, 2 * (GROUP + smaller(job->k, ORDERED_DEPTH)));
  clear_halves(LEFT_START, LEFT_HALF, 2 * ORDERED_ROWS);
  write_identities(LEFT_START);
  write_identities(LEFT_START + LEFT_HALF);
  // Claiming whole halves keeps every tile where the zeros are.
  const Plan plan = {{ORDERED_ROWS, ORDERED_DEPTH, ORDERED_COLUMNS},
                     LEFT_HALF,
                     RIGHT_HALF,
                     smaller(job->n, PITCH)};
  run_pipeline(job, &plan, load_factors, load_even_rows, sum_in_order, store_sums);
}

#endif  // ORDERED_SUM_H
