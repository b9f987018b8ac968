// Picks a technique by shape. docs/kernels.md compares them.

#include "convolution_tiles.h"
#include "k_across_npus.h"
#include "ordered_sum.h"

// The 2022 rule accepts so long a sum only in a plain loop's order. With few rows that is free.
INLINE bool needs_order(const Job* job) { return job->k > 8192 && job->m <= 64 && job->n >= 2048; }

INLINE bool suits_k_across_npus(const Job* job) {
  return has_small_output(job) && job->k >= 1024 * job->m;
}

void matmul_contest(const void* args) {
  const Job* job = args;
  okk_initialize();
  if (needs_order(job)) {
    multiply_in_order(job);
  } else if (suits_k_across_npus(job)) {
    multiply_with_k_across_npus(job);
  } else {
    multiply_by_convolution(job, choose_tile(job));
  }
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(matmul_contest);
