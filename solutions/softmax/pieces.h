// Each NPU takes pieces of the tensor that hold all the classes of their pixels, so it can add them
// up alone, with a pooling window. A piece is some rows of a matrix, one image, or a strip of an
// image.

#pragma once

#include "softmax.h"

typedef struct {
  const param_t* param;
  // The copies see matrices of [lines, length], cut into pieces that are `width` wide. A step takes
  // several such groups only if it has at most one piece of each for an NPU.
  int lines, length, width;
  // The arithmetic sees a piece as an image, and sums it under a window.
  dim2 image, window;
} Pieces;

// A row that is longer than the chip's widest image is wrapped into short ones.
enum { kWrapWidth = 32 };

INLINE bool is_wrapped(dim2 window) { return window.h > 1 && window.w > 1; }

INLINE void copy(bool inward, const param_t* p, int start, local_addr_t place, const dim4* shape,
                 const dim4* global, const dim4* local) {
  if (inward) {
    okk_gdma_32bit_cpy_S2L(place, element_at(p->input_addr, start), shape, local, global);
  } else {
    okk_gdma_32bit_cpy_L2S(element_at(p->output_addr, start), place, shape, global, local);
  }
}

// The whole pieces, and then the narrower one that may remain.
INLINE void copy_pieces(bool inward, const Pieces* job, const Step* step) {
  const int start = step->group * job->lines * job->length + step->offset;
  const unsigned whole = divide(step->width, job->width);
  const int piece_floats = aligned(job->image.h * job->image.w);
  const dim4 local = {piece_floats, piece_floats, job->width, 1};
  const dim4 global = {job->lines * job->length, job->width, job->length, 1};
  dim4 shape = {step->groups, whole, job->lines, job->width};
  if (whole > 0) copy(inward, job->param, start, step->buffer, &shape, &global, &local);
  shape.c = 1;
  shape.w = step->width - whole * job->width;
  if (shape.w == 0) return;
  copy(inward, job->param, start + whole * job->width,
       on_npu(whole % kNpus, step->buffer + whole / kNpus * piece_floats * kFloatBytes), &shape,
       &global, &local);
}

INLINE void load_pieces(const void* job, const Step* step) { copy_pieces(true, job, step); }

INLINE void store_pieces(const void* job, const Step* step) { copy_pieces(false, job, step); }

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

INLINE dim4 shape_of_step(const Pieces* job, const Step* step) {
  return (dim4){step->groups, divide_up(step->width, job->width), job->image.h, job->image.w};
}

// The end of a wrapped row must add nothing to the sum. Nothing else writes it, so the first step
// clears it in all buffers, with a xor.
INLINE void exponentiate_pieces(const void* pieces, const Step* step) {
  const Pieces* job = pieces;
  dim4 shape = shape_of_step(job, step);
  if (is_wrapped(job->window)) {
    shape.h = 1;
    shape.w = job->width;
    if (is_first(step) && job->width % kWrapWidth != 0) {
      const dim4 ends = {3, shape.c, 1, kWrapWidth - job->width % kWrapWidth};
      const dim4 stride = {kBufferFloats, aligned(job->width), 0, 1};
      const local_addr_t end = job->width * kFloatBytes;
      okk_bdc_32bit_xor(end, end, end, &ends, &stride, &stride, &stride);
    }
  }
  exponentiate(step->buffer, &shape);
}

INLINE void normalize_pieces(const void* pieces, const Step* step) {
  const Pieces* job = pieces;
  divide_by_sums(shape_of_step(job, step), job->window, step->buffer);
}

INLINE void run_pieces(const Pieces* job, int groups, int groups_in_step, int pieces_in_step) {
  const Walk walk = {groups, job->length, groups_in_step, pieces_in_step * job->width};
  run_pipeline(job, &walk, load_pieces, exponentiate_pieces, normalize_pieces, store_pieces);
}

// How many of the N pieces go in a step, if each is a whole image.
INLINE int images_in_step(int images, int floats) {
  const int most = min(divide(kBufferFloats, aligned(floats)) * kNpus, kMaxChannels);
  const int wanted = max(divide(kLeastStepFloats, floats), kNpus);
  return even_share(images, min(wanted, most));
}

// One pixel to an image, so the tensor is a matrix. A piece is as many rows as fill the NPUs.
static void softmax_of_rows(const param_t* p) {
  const int floats = p->N * p->C;
  const int steps = (unsigned)(floats + kLeastStepFloats - 1) / kLeastStepFloats;
  const int rows = min(divide_up(p->N, steps * kNpus), kMaxSide);
  run_pieces(&(Pieces){p, 1, floats, rows * p->C, {rows, p->C}, {1, p->C}}, 1, 1, kNpus);
}

static void softmax_of_long_rows(const param_t* p) {
  const dim2 wrapped = {(unsigned)(p->C + kWrapWidth - 1) / kWrapWidth, kWrapWidth};
  run_pieces(&(Pieces){p, 1, p->N * p->C, p->C, wrapped, wrapped}, 1, 1,
             images_in_step(p->N, p->C));
}

static void softmax_of_images(const param_t* p) {
  const int pixels = p->H * p->W, floats = p->C * pixels;
  run_pieces(&(Pieces){p, 1, p->N * floats, floats, {p->C, pixels}, {p->C, 1}}, 1, 1,
             images_in_step(p->N, floats));
}

static void softmax_of_strips(const param_t* p) {
  const int pixels = p->H * p->W;
  // Whole bursts move fastest.
  const int wanted = (per_npu(pixels) + 15) & ~15;
  const int width = min(min(wanted, kMaxSide & ~15), divide(kBufferFloats, p->C));
  const int wanted_groups = divide_up(kLeastStepFloats, p->C * min(pixels, width * kNpus));
  run_pieces(&(Pieces){p, p->C, pixels, width, {p->C, width}, {p->C, 1}}, p->N,
             min(wanted_groups, divide(kBufferFloats, aligned(p->C * width))), kNpus);
}
