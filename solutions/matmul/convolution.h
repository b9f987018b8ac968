// Matmul as a 1x1 convolution, which does twice as many multiply-adds a cycle as okk_bdc_matmul.
//
//   right[k, n]    the input:    k channels of n pixels
//   left[m, k]     the weights:  m filters of k input channels
//   output[m, n]   the output:   m channels of n pixels
//
// Weights come in pairs of input channels, and a row of `left` already is such a list of pairs, so
// nothing is transposed. A row of each matrix lies whole on one NPU: M, not N, is spread over the
// NPUs, and the GDMA moves long runs.

#ifndef CONVOLUTION_H
#define CONVOLUTION_H

#include "pipeline.h"

enum { MAX_CHANNELS = 4095, MAX_IMAGE_WIDTH = 2047, FOLDED_WIDTH = 1024 };

// Floats from one row of a tile to the next one on the same NPU.
INLINE int weights_pitch(int depth) { return round_up(depth, 2); }
INLINE int image_pitch(int columns) { return round_up(columns, ALIGNED_FLOATS); }

// Computes height x width of the step's columns, from `column` on.
INLINE void convolve(const Step* step, int column, int height, int width) {
  const dim4 image = {1, step->depth.size, height, width};
  const dim4 image_stride = {0, image_pitch(step->columns.size), width, 1};
  const dim4 pair_stride = {1, weights_pitch(step->depth.size) >> 1, 1, 1};
  okk_bdc_conv2d(step->output + column * FLOAT_BYTES, step->right + column * FLOAT_BYTES,
                 step->left, /*bias_addr=*/0, &image, step->rows.size, 1, 1, &image_stride,
                 &pair_stride, /*using_bias=*/false, /*result_add=*/step->depth.start > 0, NULL,
                 NULL, NULL);
}

// A tile that is wider than an image may be is folded into several image rows.
static void convolve_tile(const Job* job, const Plan* plan, const Step* step) {
  const unsigned columns = step->columns.size;
  const unsigned folded = columns > MAX_IMAGE_WIDTH ? columns - columns % FOLDED_WIDTH : 0;
  if (folded > 0) convolve(step, 0, folded / FOLDED_WIDTH, FOLDED_WIDTH);
  if (folded < columns) convolve(step, folded, 1, columns - folded);
}

typedef struct {
  dim4 shape, local_stride, global_stride;
} Transfer;

// Any row may go to any NPU, as long as weights and output agree. Where the rows divide evenly,
// each NPU takes neighbouring ones, so that short rows join into one run.
INLINE void deal_rows(Transfer* transfer, unsigned rows, int columns, int pitch, int row_stride) {
  const int together = rows % NPUS == 0 ? rows / NPUS : 1;
  transfer->shape = (dim4){1, rows % NPUS == 0 ? NPUS : rows, together, columns};
  transfer->local_stride = (dim4){0, together * pitch, pitch, 1};
  transfer->global_stride = (dim4){0, together * row_stride, row_stride, 1};
}

static void load_weights(const Job* job, const Plan* plan, const Step* step) {
  Transfer rows;
  deal_rows(&rows, step->rows.size, step->depth.size, weights_pitch(step->depth.size), job->k);
  okk_gdma_32bit_cpy_S2L(step->left,
                         element_address(job->left, job->k, step->rows.start, step->depth.start),
                         &rows.shape, &rows.local_stride, &rows.global_stride);
}

static void load_image(const Job* job, const Plan* plan, const Step* step) {
  const dim4 shape = {1, step->depth.size, 1, step->columns.size};
  const dim4 stride = {0, job->n, job->n, 1};
  okk_gdma_32bit_cpy_S2L(
      step->right, element_address(job->right, job->n, step->depth.start, step->columns.start),
      &shape, NULL, &stride);
}

static void store_image(const Job* job, const Plan* plan, const Step* step) {
  Transfer rows;
  deal_rows(&rows, step->rows.size, step->columns.size, image_pitch(step->columns.size), job->n);
  okk_gdma_32bit_cpy_L2S(
      element_address(job->output, job->n, step->rows.start, step->columns.start), step->output,
      &rows.shape, &rows.global_stride, &rows.local_stride);
}

// Each of the three tiles must fit in its half. A tile that gets folded has at most 64 rows.
INLINE void multiply_by_convolution(const Job* job, Tile tile) {
  const int weights = divide_up(tile.rows, NPUS) * weights_pitch(tile.depth);
  const int image = divide_up(tile.depth, NPUS) * image_pitch(tile.columns);
  const Plan plan = {tile, round_up(weights, ALIGNED_FLOATS) * FLOAT_BYTES, image * FLOAT_BYTES, 0};
  run_pipeline(job, &plan, load_weights, load_image, convolve_tile, store_image);
}

#endif  // CONVOLUTION_H
