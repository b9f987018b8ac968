// Each NPU takes pieces of the tensor that hold all the classes of their pixels, so it can add them
// up alone, with a pooling window. A piece is some rows of a matrix, one image, or a strip of an
// image.

#pragma once

#include "softmax.h"

typedef struct {
  const param_t* param;
  // The copies see `groups` matrices of [lines, length], cut into pieces that are `width` wide.
  int groups, lines, length, width;
  // A step takes several groups only if it has at most one piece of each for an NPU.
  int groups_in_step, step_width, steps_in_group;
  // The arithmetic sees a piece as an image, and sums it under a window.
  dim2 image, window;
} Pieces;

// A row that is longer than the chip's widest image is wrapped into short ones.
enum { kWrapWidth = 32 };

INLINE bool is_wrapped(dim2 window) { return window.h > 1 && window.w > 1; }

// What a step takes of each of its groups.
typedef struct {
  int start;  // In the tensor.
  int groups;
  int whole;  // Pieces.
  int rest;   // The width of one more, narrower piece.
} Run;

INLINE Run run_of_step(const Pieces* job, int step) {
  const int batch = divide(step, job->steps_in_group);
  const int group = batch * job->groups_in_step;
  const int offset = (step - batch * job->steps_in_group) * job->step_width;
  const int width = min(job->step_width, job->length - offset);
  const int whole = divide(width, job->width);
  return (Run){group * job->lines * job->length + offset,
               min(job->groups_in_step, job->groups - group), whole, width - whole * job->width};
}

INLINE void copy(bool inward, const param_t* p, int start, local_addr_t place, const dim4* shape,
                 const dim4* global, const dim4* local) {
  if (inward) {
    okk_gdma_32bit_cpy_S2L(place, element_at(p->input_addr, start), shape, local, global);
  } else {
    okk_gdma_32bit_cpy_L2S(element_at(p->output_addr, start), place, shape, global, local);
  }
}

INLINE void copy_pieces(bool inward, const Pieces* job, int step) {
  const local_addr_t buffer = buffer_of(step);
  const Run run = run_of_step(job, step);
  const int piece_floats = aligned(job->image.h * job->image.w);
  const dim4 local = {piece_floats, piece_floats, job->width, 1};
  const dim4 global = {job->lines * job->length, job->width, job->length, 1};
  dim4 shape = {run.groups, run.whole, job->lines, job->width};
  if (run.whole > 0) copy(inward, job->param, run.start, buffer, &shape, &global, &local);
  if (run.rest == 0) return;
  const unsigned piece = run.whole;
  shape.c = 1;
  shape.w = run.rest;
  copy(inward, job->param, run.start + run.whole * job->width,
       on_npu(piece % kNpus, buffer + piece / kNpus * piece_floats * kFloatBytes), &shape, &global,
       &local);
}

static void load_pieces(const void* job, int step) { copy_pieces(true, job, step); }

static void store_pieces(const void* job, int step) { copy_pieces(false, job, step); }

INLINE void divide_by_sums(dim4 shape, dim2 window, local_addr_t powers) {
  if (is_wrapped(window)) {
    // Down first: a window works on a vector of outputs at once.
    const dim4 row = {shape.n, shape.c, 1, shape.w};
    okk_bdc_avg_pool2d(kSpare, powers, &shape, window.h, 1, NULL, NULL);
    okk_bdc_avg_pool2d(kSums, kSpare, &row, 1, window.w, NULL, NULL);
  } else {
    okk_bdc_avg_pool2d(kSums, powers, &shape, window.h, window.w, NULL, NULL);
  }
  const dim4 means = {shape.n, shape.c, shape.h - window.h + 1, shape.w - window.w + 1};
  const int mean_floats = aligned(means.h * means.w);
  const dim4 repeated = {mean_floats, mean_floats, window.h == 1 ? means.w : 0, window.w == 1};
  okk_bdc_C_div(kSums, kSums, 1.0f / (window.h * window.w), &means, NULL, NULL);
  okk_bdc_mul(powers, powers, kSums, &shape, NULL, NULL, &repeated);
}

INLINE dim4 shape_of_step(const Pieces* job, int step) {
  const Run run = run_of_step(job, step);
  return (dim4){run.groups, run.whole + (run.rest > 0), job->image.h, job->image.w};
}

static void exponentiate_pieces(const void* pieces, int step) {
  const Pieces* job = pieces;
  const dim4 shape = shape_of_step(job, step);
  exponentiate(buffer_of(step), &shape);
  if (!is_wrapped(job->window) || job->width % kWrapWidth == 0) return;
  // The end of a wrapped row must add nothing to the sum.
  const dim4 end = {1, shape.c, 1, kWrapWidth - job->width % kWrapWidth};
  const dim4 stride = {0, aligned(job->width), kWrapWidth, 1};
  okk_bdc_32bit_set_C(buffer_of(step) + job->width * kFloatBytes, (x32){.fp32 = 0}, &end, &stride);
}

static void normalize_pieces(const void* pieces, int step) {
  const Pieces* job = pieces;
  divide_by_sums(shape_of_step(job, step), job->window, buffer_of(step));
}

INLINE void run_pieces(Pieces* job, int pieces_in_step) {
  job->step_width = pieces_in_step * job->width;
  job->steps_in_group = divide_up(job->length, job->step_width);
  run_pipeline(job, divide_up(job->groups, job->groups_in_step) * job->steps_in_group, load_pieces,
               exponentiate_pieces, normalize_pieces, store_pieces);
}

// How many of the N pieces go in a step, if each is a whole image.
INLINE int images_in_step(int images, int floats) {
  const int most = min(divide(kBufferFloats, aligned(floats)) * kNpus, kMaxChannels);
  const int wanted = max(divide(kLeastStepFloats, floats), kNpus);
  return even_share(images, min(wanted, most));
}

// One pixel to an image, so the tensor is a matrix. A piece is as many rows as fill the NPUs.
INLINE void softmax_of_rows(const param_t* p) {
  Pieces job = {p, .groups = 1, .groups_in_step = 1, .lines = 1, .length = p->N * p->C};
  const int steps = (unsigned)(job.length + kLeastStepFloats - 1) / kLeastStepFloats;
  const int rows = min(divide_up(p->N, steps * kNpus), kMaxSide);
  job.width = rows * p->C;
  job.image = (dim2){rows, p->C};
  job.window = (dim2){1, p->C};
  run_pieces(&job, kNpus);
}

INLINE void softmax_of_long_rows(const param_t* p) {
  Pieces job = {p,          .groups = 1,           .groups_in_step = 1,
                .lines = 1, .length = p->N * p->C, .width = p->C};
  job.image = job.window = (dim2){(unsigned)(p->C + kWrapWidth - 1) / kWrapWidth, kWrapWidth};
  run_pieces(&job, images_in_step(p->N, p->C));
}

INLINE void softmax_of_images(const param_t* p, int pixels) {
  Pieces job = {p,
                .groups = 1,
                .groups_in_step = 1,
                .lines = 1,
                .length = p->N * p->C * pixels,
                .width = p->C * pixels};
  job.image = (dim2){p->C, pixels};
  job.window = (dim2){p->C, 1};
  run_pieces(&job, images_in_step(p->N, job.width));
}

INLINE void softmax_of_strips(const param_t* p, int pixels) {
  Pieces job = {p, .groups = p->N, .lines = p->C, .length = pixels};
  // Whole cache lines move fastest.
  const int wanted = (max(per_npu(pixels), 16) + 15) & ~15;
  job.width = min(min(wanted, kMaxSide & ~15), divide(kBufferFloats, p->C));
  const int wanted_groups = divide_up(kLeastStepFloats, p->C * min(pixels, job.width * kNpus));
  job.groups_in_step = min(wanted_groups, divide(kBufferFloats, aligned(p->C * job.width)));
  job.image = (dim2){p->C, job.width};
  job.window = (dim2){p->C, 1};
  run_pieces(&job, kNpus);
}
