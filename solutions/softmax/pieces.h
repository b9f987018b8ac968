// Each NPU takes pieces of the tensor that hold all the classes of their pixels, so it can add them
// up alone, with a pooling window. A piece is some rows of a matrix, one image, or a strip of an
// image.

#pragma once

#include "softmax.h"

typedef struct {
  const param_t* param;
  // The copies see `groups` matrices of [lines, length], cut into pieces that are `width` wide.
  int groups, lines, length, width;
  int step_width, steps_in_group;
  // The arithmetic sees a piece as an image, and sums it under a window.
  dim2 image, window;
} Pieces;

// A row that is longer than the chip's widest image is wrapped at one vector.
enum { kWrapWidth = 16 };

INLINE bool is_wrapped(const Pieces* job) { return job->window.h > 1 && job->window.w > 1; }

typedef struct {
  int start;  // In the tensor.
  int whole;  // Pieces.
  int rest;   // The width of one more, narrower piece.
} Run;

INLINE Run run_of_step(const Pieces* job, int step) {
  const int group = divide(step, job->steps_in_group);
  const int offset = (step - group * job->steps_in_group) * job->step_width;
  const int width = min(job->step_width, job->length - offset);
  const int whole = divide(width, job->width);
  return (Run){group * job->lines * job->length + offset, whole, width - whole * job->width};
}

INLINE void copy_run(bool inward, const Pieces* job, int step, int start, int piece, int pieces,
                     int width) {
  const int piece_floats = aligned(job->image.h * job->image.w);
  const local_addr_t place = on_npu(piece % kNpus, piece / kNpus * piece_floats * kFloatBytes);
  const dim4 shape = {1, pieces, job->lines, width};
  const dim4 local = {0, piece_floats, job->width, 1};
  const dim4 global = {0, job->width, job->length, 1};
  if (inward) {
    okk_gdma_32bit_cpy_S2L(input_buffer(step) + place, element_at(job->param->input_addr, start),
                           &shape, &local, &global);
  } else {
    okk_gdma_32bit_cpy_L2S(element_at(job->param->output_addr, start), output_buffer(step) + place,
                           &shape, &global, &local);
  }
}

INLINE void copy_pieces(bool inward, const Pieces* job, int step) {
  const Run run = run_of_step(job, step);
  if (run.whole > 0) copy_run(inward, job, step, run.start, 0, run.whole, job->width);
  if (run.rest > 0)
    copy_run(inward, job, step, run.start + run.whole * job->width, run.whole, 1, run.rest);
}

static void load_pieces(const void* pieces, int step) {
  const Pieces* job = pieces;
  copy_pieces(true, job, step);
  if (!is_wrapped(job) || step > 1 || job->width % kWrapWidth == 0) return;
  // The end of a wrapped row must add nothing to the sum. No later load touches it.
  const dim4 shape = {1, divide(job->step_width, job->width), 1,
                      kWrapWidth - job->width % kWrapWidth};
  const dim4 stride = {0, aligned(job->width), kWrapWidth, 1};
  okk_gdma_32bit_set_C_local(input_buffer(step) + job->width * kFloatBytes, (x32){.fp32 = -80},
                             &shape, &stride);
}

static void store_pieces(const void* job, int step) { copy_pieces(false, job, step); }

INLINE void normalize(int pieces, dim2 image, dim2 window, local_addr_t input,
                      local_addr_t output) {
  const dim4 shape = {1, pieces, image.h, image.w};
  okk_bdc_exp_tunable(output, input, kWork, &shape, kSeriesTerms);
  if (window.h > 1 && window.w > 1) {
    // Down first: a window works on a vector of outputs at once.
    const dim4 row = {1, pieces, 1, image.w};
    okk_bdc_avg_pool2d(kSpare, output, &shape, window.h, 1, NULL, NULL);
    okk_bdc_avg_pool2d(kWork, kSpare, &row, 1, window.w, NULL, NULL);
  } else {
    okk_bdc_avg_pool2d(kWork, output, &shape, window.h, window.w, NULL, NULL);
  }
  const dim4 means = {1, pieces, image.h - window.h + 1, image.w - window.w + 1};
  const dim4 repeated = {0, aligned(means.h * means.w), window.h == 1 ? means.w : 0, window.w == 1};
  okk_bdc_C_div(kWork, kWork, 1.0f / (window.h * window.w), &means, NULL, NULL);
  okk_bdc_mul(output, output, kWork, &shape, NULL, NULL, &repeated);
}

static void normalize_pieces(const void* pieces, int step) {
  const Pieces* job = pieces;
  const Run run = run_of_step(job, step);
  normalize(run.whole + (run.rest > 0), job->image, job->window, input_buffer(step),
            output_buffer(step));
}

INLINE void run_pieces(Pieces* job, int pieces_in_step) {
  job->step_width = pieces_in_step * job->width;
  job->steps_in_group = divide_up(job->length, job->step_width);
  run_pipeline(job, job->groups * job->steps_in_group, load_pieces, normalize_pieces, store_pieces);
}

// How many of the N pieces go in a step, if each is a whole image.
INLINE int images_in_step(int images, int floats) {
  const int most = min(divide(kBufferFloats, aligned(floats)) * kNpus, kMaxChannels);
  const int wanted = max(divide(kLeastStepFloats, floats), kNpus);
  return divide_up(images, divide_up(images, min(wanted, most)));
}

// One pixel to an image, so the tensor is a matrix. A piece is as many rows as fill the NPUs.
INLINE void softmax_of_rows(const param_t* p) {
  Pieces job = {p, .groups = 1, .lines = 1, .length = p->N * p->C};
  const int steps = (unsigned)(job.length + kLeastStepFloats - 1) / kLeastStepFloats;
  const int rows = min(divide_up(p->N, steps * kNpus), kMaxSide);
  job.width = rows * p->C;
  job.image = (dim2){rows, p->C};
  job.window = (dim2){1, p->C};
  run_pieces(&job, kNpus);
}

INLINE void softmax_of_long_rows(const param_t* p) {
  Pieces job = {p, .groups = 1, .lines = 1, .length = p->N * p->C, .width = p->C};
  job.image = job.window = (dim2){(unsigned)(p->C + kWrapWidth - 1) / kWrapWidth, kWrapWidth};
  run_pieces(&job, images_in_step(p->N, p->C));
}

INLINE void softmax_of_images(const param_t* p, int pixels) {
  Pieces job = {p, .groups = 1, .lines = 1, .length = p->N * p->C * pixels, .width = p->C * pixels};
  job.image = (dim2){p->C, pixels};
  job.window = (dim2){p->C, 1};
  run_pieces(&job, images_in_step(p->N, job.width));
}

INLINE void softmax_of_strips(const param_t* p, int pixels) {
  Pieces job = {p, .groups = p->N, .lines = p->C, .length = pixels};
  // Whole cache lines move fastest.
  const int wanted = (max(per_npu(pixels), 16) + 15) & ~15;
  job.width = min(min(wanted, kMaxSide & ~15), divide(kBufferFloats, p->C));
  job.image = (dim2){p->C, job.width};
  job.window = (dim2){p->C, 1};
  run_pieces(&job, kNpus);
}
