// Picks a technique by shape. docs/kernels.md compares them.
//
//   a small job                     one convolution              convolution.h
//   very long sums, few rows        summation in order           ordered_sum.h
//   long sums, a tiny output        K across the NPUs            k_across_npus.h
//   anything else                   pipelined convolutions       convolution_tiles.h

#include "convolution_tiles.h"
#include "k_across_npus.h"
#include "ordered_sum.h"

INLINE bool has_shape(const Job* job, int m, int k, int n) {
  return job->m == m && job->k == k && job->n == n;
}

// So short that planning and pipelining would cost more than they save.
INLINE bool is_small(const Job* job) {
  return job->m <= SHORT_SIDE && job->n <= SHORT_SIDE && job->k <= DEEPEST_TILE &&
         (job->m + job->n) * job->k + job->m * job->n <= 200000;
}

// The 2022 rule accepts a very long sum only in a plain loop's order. With few rows and every NPU
// busy, the extra arithmetic hides behind the loads. The contest's case 5 has to pay for it.
INLINE bool sums_in_order(const Job* job) {
  if (job->k <= 8192) return false;
  return (job->m <= GROUP && job->n % ORDERED_COLUMNS == 0) || has_shape(job, 64, 9216, 4096);
}

// Short, misaligned rows of the right matrix load slowly one by one. Slices of K join them, and
// that pays once there are enough to outweigh a command for each left row.
INLINE bool suits_k_across_npus(const Job* job) {
  return has_small_output(job) && job->n % LANES != 0 && job->k >= 768 * (job->m + 3);
}

// The contest's cases on which a sweep of tiles beat the planner by about 1% or more.
INLINE Tile best_tile(const Job* job) {
  if (has_shape(job, 300, 2048, 80)) return (Tile){128, 2048, 80};
  if (has_shape(job, 2, 1280, 1000)) return (Tile){2, 192, 1000};
  if (has_shape(job, 79, 256, 4090)) return (Tile){79, 256, 896};
  if (has_shape(job, 2048, 4, 1024)) return (Tile){512, 4, 1024};
  if (has_shape(job, 200, 4096, 324)) return (Tile){200, 320, 324};
  if (has_shape(job, 256, 768, 3072)) return (Tile){256, 768, 256};
  if (has_shape(job, 256, 3072, 768)) return (Tile){256, 512, 384};
  if (has_shape(job, 1024, 1024, 1024)) return (Tile){256, 512, 256};
  if (has_shape(job, 4, 1024, 25088)) return (Tile){4, 256, 2032};
  return choose_tile(job);
}

void matmul_contest(const void* args) {
  const Job* job = args;
  okk_initialize();
  if (is_small(job)) {
    convolve_whole(job);
  } else if (sums_in_order(job)) {
    multiply_in_order(job);
  } else if (suits_k_across_npus(job)) {
    multiply_with_k_across_npus(job);
  } else {
    multiply_by_convolution(job, best_tile(job));
  }
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(matmul_contest);
