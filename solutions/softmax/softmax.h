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

INLINE local_addr_t buffer_of(int step) { return (step - divide(step, 3) * 3) * kBufferBytes; }

// exp(x) is exp(x / 8) squared three times. The series is meant for values below 1, and there 7
// terms bring the result within 1e-5. okk_bdc_exp_tunable, with its tables, is slower.
INLINE void exponentiate(local_addr_t values, const dim4* shape) {
  okk_bdc_mul_C(values, values, 1.0f / 8, shape, NULL, NULL);
  okk_bdc_taylor_exp(values, values, shape, 7);
  for (int i = 0; i < 3; ++i) okk_bdc_mul(values, values, values, shape, NULL, NULL, NULL);
}

typedef void Stage(const void* job, int step);

// An engine queues only two commands, so each copy is issued just before arithmetic that takes the
// CPU about as long to issue as the copy takes to run.
INLINE void run_pipeline(const void* job, int steps, Stage* load, Stage* take_powers,
                         Stage* normalize, Stage* store) {
  load(job, 0);
  for (int step = 0; step < steps; ++step) {
    okk_parallel_start();
    const bool last = step + 1 == steps;
    if (!last) load(job, step + 1);
    if (last && step > 0) store(job, step - 1);
    take_powers(job, step);
    if (!last && step > 0) store(job, step - 1);
    normalize(job, step);
    okk_parallel_end();
  }
  store(job, steps - 1);
}
