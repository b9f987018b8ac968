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

enum {
  MAX_CHANNELS = 4095,
  MAX_IMAGE_WIDTH = 2047,
  FOLDED_WIDTH = 1024,
  PACKED_OFFSET = OUTPUT_HALF / 2,
  PACKED_BELOW = PACKED_OFFSET / FLOAT_BYTES / NPUS,  // Columns.
};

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

// The same for a whole tile in the aligned layout, in fewer instructions. The rows of `left` lie
// `pitch` floats apart. A tile that is too wide is folded, and computes on its padding.
INLINE void multiply_aligned(local_addr_t output, local_addr_t left, local_addr_t right, Tile tile,
                             unsigned pitch, bool result_add) {
  const bool folded = tile.columns > MAX_IMAGE_WIDTH;
  const dim4 image = {1, tile.depth, folded ? divide_up(tile.columns, LANES) : 1,
                      folded ? LANES : tile.columns};
  okk_bdc_conv2d(output, right, left, /*bias_addr=*/0, &image, tile.rows, 1, 1, NULL,
                 &(dim4){1, pitch / 2, 1, 1}, /*using_bias=*/false, result_add, NULL, NULL, NULL);
}

// Any row may go to any NPU, as long as weights and output agree. Where the rows divide evenly,
// each NPU takes neighbouring ones, so that short rows join into one run.
INLINE dim4 deal_rows(unsigned rows, int columns) {
  return rows % NPUS == 0 ? (dim4){1, NPUS, rows / NPUS, columns} : (dim4){1, rows, 1, columns};
}

INLINE dim4 dealt_stride(const dim4* shape, int pitch) {
  return (dim4){0, shape->h * pitch, pitch, 1};
}

// The padding of a narrow output would cut it into runs of a few bytes, so the BDC squeezes it out.
// Even with 4095 rows, such a tile ends before PACKED_OFFSET.
INLINE bool packs_output(const Job* job, const Step* step) {
  return job->n < PACKED_BELOW && job->n % LANES != 0 && step->rows.size >= 8 * NPUS &&
         step->columns.size == job->n;
}

static void pack_output(const Job* job, const Step* step) {
  const dim4 shape = deal_rows(step->rows.size, job->n);
  const dim4 packed = dealt_stride(&shape, job->n);
  const dim4 padded = dealt_stride(&shape, image_pitch(job->n));
  copy_floats(step->output + PACKED_OFFSET, step->output, &shape, &packed, &padded);
}

// A tile that is wider than an image may be is folded into several image rows.
static void convolve_tile(const Job* job, UNUSED const Plan* plan, const Step* step) {
  const unsigned columns = step->columns.size;
  const unsigned folded = columns > MAX_IMAGE_WIDTH ? columns - columns % FOLDED_WIDTH : 0;
  if (folded > 0) convolve(step, 0, folded / FOLDED_WIDTH, FOLDED_WIDTH);
  if (folded < columns) convolve(step, folded, 1, columns - folded);
  if (packs_output(job, step) && step->depth.start + step->depth.size == job->k) {
    pack_output(job, step);
  }
}

static void load_weights(const Job* job, UNUSED const Plan* plan, const Step* step) {
  const dim4 shape = deal_rows(step->rows.size, step->depth.size);
  const dim4 local = dealt_stride(&shape, weights_pitch(step->depth.size));
  const dim4 global = dealt_stride(&shape, job->k);
  okk_gdma_32bit_cpy_S2L(step->left,
                         element_address(job->left, job->k, step->rows.start, step->depth.start),
                         &shape, &local, &global);
}

static void load_image(const Job* job, UNUSED const Plan* plan, const Step* step) {
  const dim4 shape = {1, step->depth.size, 1, step->columns.size};
  const dim4 stride = {0, job->n, job->n, 1};
  okk_gdma_32bit_cpy_S2L(
      step->right, element_address(job->right, job->n, step->depth.start, step->columns.start),
      &shape, NULL, &stride);
}

static void store_image(const Job* job, UNUSED const Plan* plan, const Step* step) {
  const bool packed = packs_output(job, step);
  const dim4 shape = deal_rows(step->rows.size, step->columns.size);
  const dim4 local = dealt_stride(&shape, packed ? job->n : image_pitch(step->columns.size));
  const dim4 global = dealt_stride(&shape, job->n);
  okk_gdma_32bit_cpy_L2S(
      element_address(job->output, job->n, step->rows.start, step->columns.start),
      step->output + (packed ? PACKED_OFFSET : 0), &shape, &global, &local);
}

// Each of the three tiles must fit in its half. A tile that gets folded has at most 64 rows.
INLINE void multiply_by_convolution(const Job* job, Tile tile) {
  const int weights = divide_up(tile.rows, NPUS) * weights_pitch(tile.depth);
  const int image = divide_up(tile.depth, NPUS) * image_pitch(tile.columns);
  const Plan plan = {tile, round_up(weights, ALIGNED_FLOATS) * FLOAT_BYTES, image * FLOAT_BYTES, 0};
  run_pipeline(job, &plan, load_weights, load_image, convolve_tile, store_image);
}

INLINE Step whole_step(const Job* job) {
  return (Step){{0, job->m}, {0, job->k}, {0, job->n}, LEFT_START, RIGHT_START, OUTPUT_START};
}

// For a job that is one tile, and so spares the CPU the pipeline.
INLINE void convolve_whole(const Job* job) {
  const Step step = whole_step(job);
  load_image(job, NULL, &step);
  load_weights(job, NULL, &step);
  convolve_tile(job, NULL, &step);
  store_image(job, NULL, &step);
}

#endif  // CONVOLUTION_H
