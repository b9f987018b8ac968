// What the ways to take a softmax share. Inputs lie between -5 and 5, so no maximum is subtracted.

#pragma once

#include <stddef.h>

#include "arithmetic.h"

typedef struct {
  int N, C, H, W;
  unsigned long long output_addr, input_addr;
} __attribute__((packed, aligned(4))) param_t;

// The series runs on a fraction below 1, where 8 terms are within 8e-6 of the power.
enum { kSeriesTerms = 8 };

// Inputs and outputs have two buffers each, so that copies overlap the arithmetic.
enum {
  kBufferBytes = 80 * 1024,
  kBufferFloats = kBufferBytes / kFloatBytes,
  kInputs = 0,
  kOutputs = 2 * kBufferBytes,
  kWork = 4 * kBufferBytes,  // For the exponential, and then for the sums.
  kSpare = 5 * kBufferBytes,
};

// A step of fewer floats than this ends before the CPU has issued the next.
enum { kLeastStepFloats = 64 * 1024 };

INLINE local_addr_t input_buffer(int step) { return kInputs + (step & 1) * kBufferBytes; }
INLINE local_addr_t output_buffer(int step) { return kOutputs + (step & 1) * kBufferBytes; }

typedef void Stage(const void* job, int step);

INLINE void run_pipeline(const void* job, int steps, Stage* load, Stage* compute, Stage* store) {
  load(job, 0);
  for (int step = 0; step < steps; ++step) {
    okk_parallel_start();
    if (step + 1 < steps) load(job, step + 1);
    if (step > 0) store(job, step - 1);
    compute(job, step);
    okk_parallel_end();
  }
  store(job, steps - 1);
}
