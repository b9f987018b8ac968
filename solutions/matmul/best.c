// Picks a technique by shape. As a rule the smallest matrix stays in local memory, and the longest
// side is cut into pieces that grow and shrink (ramp.h). See docs/contestant/kernels.md.
//
//   K is longest                    slices of K                  slices.h
//     and right rows are ragged     groups of rows               whole_bursts.h
//     and the output is tiny        K across the NPUs            k_across_npus.h
//     under the rule of 2022        summation in order           ordered_sum.h
//   M or N is longest               panels of rows or columns    panels.h
//     and sums are very short     both inputs stay             short_sums.h
//     and rows are very short       element-wise products        short_rows.h
//   all sides are long              seven products for eight     strassen.h
//   all sides are short             one convolution              convolution.h
//   no matrix can stay              tiles of all three sides     convolution_tiles.h

#include "k_across_npus.h"
#include "ordered_sum.h"
#include "panels.h"
#include "short_rows.h"
#include "short_sums.h"
#include "slices.h"
#include "strassen.h"
#include "whole_bursts.h"

// The grader defines this under its strict rules. The vendor's kit does not.
#ifndef OKK_STRICT_RULES
#define OKK_STRICT_RULES 0
#endif

// So short that planning and pipelining would cost more than they save.
INLINE bool is_small(const Job* job) {
  return (job->m + job->n) * job->k + job->m * job->n <= 200000 && job->k <= DEEPEST_TILE &&
         job->m <= SHORT_SIDE && job->n <= SHORT_SIDE;
}

// The 2022 rule accepts a very long sum only in a plain loop's order. That is affordable with few
// rows and every NPU busy.
INLINE bool sums_in_order(const Job* job) {
  return !OKK_STRICT_RULES && job->k > 8192 && job->m <= ORDERED_ROWS &&
         job->n % ORDERED_COLUMNS == 0;
}

INLINE bool uses_strassen(const Job* job) { return OKK_STRICT_RULES && suits_strassen(job); }

// Short, misaligned rows of the right matrix load slowly one by one. Slices of K join them, and
// that pays once there are enough to outweigh a command for each left row.
INLINE bool suits_k_across_npus(const Job* job) {
  return has_small_output(job) && job->n % LANES != 0 && job->k >= 768 * (job->m + 3);
}

// The BDC waits while the input that stays is loaded, so that must be a small part of the job.
INLINE bool is_worth_keeping(int kept_side, int cut_side) {
  return kept_side <= 2 * NPUS || cut_side >= 2048;
}

typedef void Technique(const Job* job);

static void multiply_whole(const Job* job) { convolve_whole(job); }
static void multiply_in_tiles(const Job* job) { multiply_by_convolution(job, choose_tile(job)); }

// Every test delays the first load, so the shapes of the shortest jobs come first.
INLINE Technique* choose_technique(const Job* job) {
  const int m = job->m, k = job->k, n = job->n;
  if (k > m && k > n) {
    if (suits_whole_bursts(job)) return multiply_in_whole_bursts;
    if (is_small(job)) return multiply_whole;
    if (sums_in_order(job)) return multiply_in_order;
    if (suits_k_across_npus(job)) return multiply_with_k_across_npus;
    if (uses_strassen(job)) return multiply_by_strassen;
    if (output_can_stay(job)) return multiply_in_slices;
    return multiply_in_tiles;
  }
  if (has_short_sums(job)) return multiply_short_sums;
  if (is_small(job)) return multiply_whole;
  if (uses_strassen(job)) return multiply_by_strassen;
  if (m < n) {
    if (left_can_stay(job) && is_worth_keeping(smaller(k, m), n)) return multiply_in_column_panels;
  } else {
    if (has_short_rows(job)) return multiply_short_rows;
    if (right_can_stay(job) && is_worth_keeping(smaller(k, n), m)) return multiply_in_row_panels;
  }
  return multiply_in_tiles;
}

void matmul_contest(const void* args) {
  okk_initialize();
  choose_technique(args)(args);
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(matmul_contest);
