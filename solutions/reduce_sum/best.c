// Sums at the speed of their loads. Neighbouring axes are joined, which leaves a tensor
// [outer, terms, inner], and one of its three sides goes over the NPUs:
//
//   blocks.h      the outer side, if a block of [terms, inner] fits in an NPU
//   strips.h      the inner side, if it is long
//   long_sums.h   the terms, otherwise
//
// All three overlap their loads with the sums (pieces.h). Summed axes with a kept one between them
// go to plain.c.

#define TECHNIQUE_ONLY
#include "blocks.h"
#include "long_sums.h"
#include "plain.c"
#include "strips.h"

// Returns false if a side that is kept lies between two that are summed. Sides of 1 do not count.
INLINE bool join_axes(const param_t* p, Sums* job) {
  const int* const sides = &p->N;
  const int *first = p->axis_list, *last = first + p->axis_num - 1;
  int terms = sides[*last], inner = 1, outer = 1;
  while (terms == 1 && last > first) terms = sides[*--last];
  int axis = *last;
  if (axis < 3) inner = axis == 2 ? p->W : axis == 1 ? p->H * p->W : p->C * p->H * p->W;
  while (--axis >= 0) {
    if (last > first && last[-1] == axis) {
      if (outer > 1 && sides[axis] > 1) return false;
      terms *= sides[*--last];
    } else {
      outer *= sides[axis];
    }
  }
  *job = (Sums){p->output_addr, p->input_addr, outer, terms, inner};
  return true;
}

// Apart from the usual way, whose registers and instructions it would cost.
static __attribute__((noinline)) void sum_large_blocks(const param_t* p, int outer, int terms,
                                                       int inner) {
  const Sums job = {p->output_addr, p->input_addr, outer, terms, inner};
  if (suits_strips(&job)) {
    sum_in_strips(&job);
  } else {
    sum_in_long_sums(&job);
  }
}

static __attribute__((noinline)) void sum_scattered_axes(const param_t* p) { sum_plainly(p); }

void reduce_sum_contest(const void* args) {
  Sums job;
  okk_initialize();
  if (!join_axes(args, &job)) {
    sum_scattered_axes(args);
  } else if (blocks_fit(&job)) {
    sum_in_blocks(&job);
  } else {
    sum_large_blocks(args, job.outer, job.terms, job.inner);
  }
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(reduce_sum_contest);
