// What the ways to take a softmax share. Inputs lie between -5 and 5, so no maximum is subtracted.

#pragma once

#include <stddef.h>

#include "okk_arithmetic.h"

typedef struct {
  int N, C, H, W;
  unsigned long long output_addr, input_addr;
} __attribute__((packed, aligned(4))) param_t;

// All arithmetic is in place, so three buffers go round: one loads, one computes and one stores.
enum {
  kBufferBytes = 2 * kBankBytes,
  kBufferFloats = kBufferBytes / kFloatBytes,
  kSums = 3 * kBufferBytes
};

// For what a method needs besides its sums, if those are small.
enum { kSpare = kSums + kBankBytes };

// A step of fewer floats than this ends before the CPU has issued the next.
enum { kLeastStepFloats = 128 * 1024 };

// A softmax is the same if all its inputs are shifted alike. From -2.5 to 7.5 the series cancels
// little, and 20 terms are within 5e-5. That is three hardware commands; okk_bdc_exp takes seven.
INLINE void exponentiate(local_addr_t values, const dim4* shape) {
  okk_bdc_add_C(values, values, 2.5F, shape, NULL, NULL);
  okk_bdc_taylor_exp(values, values, shape, 20);
}

// A part of the tensor. The method says what its group and offset count.
typedef struct {
  int group, offset;
  int groups, width;  // Its size, which is no groups after the last step.
  local_addr_t buffer;
} Step;

// All methods walk `groups` x `length`, in steps of at most `step_groups` x `step_width`.
typedef struct {
  int groups, length, step_groups, step_width;
} Walk;

INLINE Step step_at(const Walk* walk, int group, int offset, local_addr_t buffer) {
  return (Step){group, offset, min(walk->step_groups, walk->groups - group),
                min(walk->step_width, walk->length - offset), buffer};
}

INLINE Step step_after(const Walk* walk, const Step* step) {
  const local_addr_t buffer = step->buffer == 2 * kBufferBytes ? 0 : step->buffer + kBufferBytes;
  const int offset = step->offset + step->width;
  return offset < walk->length ? step_at(walk, step->group, offset, buffer)
                               : step_at(walk, step->group + step->groups, 0, buffer);
}

INLINE bool is_first(const Step* step) { return (step->group | step->offset) == 0; }

typedef void Stage(const void* job, const Step* step);

// An engine queues few commands, so the copies are issued between the arithmetic.
INLINE void run_pipeline(const void* job, const Walk* walk, Stage* load, Stage* take_powers,
                         Stage* normalize, Stage* store) {
  Step current = step_at(walk, 0, 0, 0), done = current;
  load(job, &current);
  if (current.groups == walk->groups && current.width == walk->length) {
    take_powers(job, &current);
    normalize(job, &current);
    return store(job, &current);
  }
  while (current.groups > 0) {
    const Step next = step_after(walk, &current);
    okk_parallel_start();
    if (next.groups > 0) load(job, &next);
    take_powers(job, &current);
    if (!is_first(&current)) store(job, &done);
    normalize(job, &current);
    okk_parallel_end();
    done = current;
    current = next;
  }
  store(job, &done);
}
