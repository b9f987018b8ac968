// What best.c expects a plan to take on the 910B1, in cycles. It is a rough sum for choosing among
// plans: it knows the rates of one core and of HBM, but nothing of queues or of the order of tiles.
//
// It extends the padding model of the article "CommonMatmul" in CATLASS, Huawei's template library
// (https://gitcode.com/cann/catlass). Comments give that article's names for the same quantities.

#ifndef ESTIMATE_H
#define ESTIMATE_H

#include "plan.h"

enum { HBM_RATE = 780, PORT_RATE = 113, STORE_RATE = 41, LATENCY = 300, BARRIER = 500 };
enum { MIXED_LAUNCH = 9250, VECTOR_RATE = 14 };  // CommonMatmul's T_headcost and B_aiv.
#define MISS_CYCLES 0.0144f                      // More for each byte that comes from HBM.

static inline float larger(float a, float b) { return a > b ? a : b; }

typedef struct {
  float aligned;       // Which cores that read the same block at once make longer.
  float misalignment;  // On top.
} CopyCycles;

// One converting copy, in or out. This takes the place of CommonMatmul's fitted B_aicunalign.
static CopyCycles conversion(int rows, int columns, int stride, float rate, float per_column) {
  if (stride >= 65536) return (CopyCycles){90 * rows, 0};
  const bool dense = columns == stride && stride % 16 == 0;
  // Blocks that do not divide 512 bytes evenly start where their rows straddle a boundary.
  const int bits = 256 % columns == 0 || columns == stride ? stride : stride | columns;
  float share = bits % 16 ? 1 : bits % 64 ? 0.7f : bits % 128 ? 0.5f : 0.25f;
  if (dense || bits % 256 == 0 || rows == 1) share = 0;
  const float misalignment = share * rows * (6.5f + per_column * columns);
  const float aligned = rows * larger(2 * columns / rate, dense ? 0.74f : 3.6f);
  return (CopyCycles){larger(aligned, 90 - misalignment), misalignment};
}

static float step_load_cycles(const Operand* operand, bool padded, int readers) {
  const int rows = min(operand->block_rows, operand->given.rows);
  const int columns = min(operand->block_columns, operand->given.columns);
  const CopyCycles copy = padded
                              ? (CopyCycles){2.0f * rows * round_16(columns) / PORT_RATE, 0}
                              : conversion(rows, columns, operand->given.stride, PORT_RATE, 0.056f);
  return copy.aligned * (readers < 7 ? 0.83f + 0.17f * readers : 2) + copy.misalignment;
}

// The vector cores' pass over a matrix.
static float pass_cycles(const Plan* plan, const Matrix* matrix) {
  return 2.0f * matrix->rows * round_16(matrix->columns) / (2 * plan->cores * VECTOR_RATE);
}

static float step_multiply_cycles(const Plan* plan) {
  const int slices = ceil_div(plan->step_k, plan->slice_k);
  const float loads = 80 * slices + plan->step_k * (plan->tile_m / 128.0f + plan->tile_n / 64.0f);
  const float products = 20 * slices + plan->step_k * plan->tile_m * plan->tile_n / 4096.0f;
  return plan->l0_buffers == 2 ? larger(loads, products) : loads + products;
}

typedef struct {
  bool a, b, c;
} Padding;

// With the padding of A and B as its two digits, this is CommonMatmul's T00, T01, T10 or T11: the
// busiest core's reads, plus the vector cores' passes and the mixed launch. That article stops at
// the reads; here they compete with the products and the stores.
static float plan_cycles(const Plan* plan, Padding padding) {
  const int rounds = ceil_div(tile_count(plan), plan->cores);
  const int busy = min(tile_count(plan), plan->cores);
  const float steps = larger(1, (float)plan->k / plan->step_k);
  // In row order, the cores of one row share A, and ShuffleK spreads them over the steps.
  const int across = min(plan->tile_columns, busy);
  const float cold_bytes = 2.0f * plan->k * (!padding.a * plan->m + !padding.b * plan->n);
  const float load = step_load_cycles(&plan->a, padding.a, ceil_div(across, plan->steps)) +
                     step_load_cycles(&plan->b, padding.b, ceil_div(busy / across, plan->steps)) +
                     MISS_CYCLES * cold_bytes / (busy * rounds * steps);
  const float product = step_multiply_cycles(plan);
  const CopyCycles copy_out = conversion(min(plan->tile_m, plan->m), min(plan->tile_n, plan->n),
                                         padding.c ? 256 : plan->n % 65536, STORE_RATE, 0.12f);
  const float store = copy_out.aligned + copy_out.misalignment;

  // A buffer in L1 is loaded again only when its products are done, so short steps wait for it.
  const float sums = steps * larger(product, (product + load + LATENCY) / plan->l1_buffers);
  const float tile = plan->l0c_buffers == 2 ? larger(sums, store) : sums + store + LATENCY;
  const float reads = larger(rounds * steps * load, cold_bytes / HBM_RATE);
  const float first_load = larger(load, cold_bytes / HBM_RATE / (rounds * steps));
  const float ramp = product * plan->slice_k / plan->step_k;
  float cycles = larger(reads + product, first_load + (rounds - 1) * tile + sums) + ramp + store;

  if (padding.a) cycles += pass_cycles(plan, &plan->a.given);
  if (padding.b) cycles += pass_cycles(plan, &plan->b.given);
  if (padding.a || padding.b) cycles += BARRIER + 4 * LATENCY;
  if (padding.c) cycles += pass_cycles(plan, &plan->c) / 2 + BARRIER + 4 * LATENCY;
  return cycles + (padding.a || padding.b || padding.c ? MIXED_LAUNCH : 0);
}

// Whether the first round in row order would wait for HBM.
static bool first_round_starves(const Plan* plan) {
  const int across = min(plan->tile_columns, plan->cores);
  const int down = min(plan->tile_rows, ceil_div(plan->cores, across));
  const float bytes = 2.0f * plan->step_k * (down * plan->tile_m + across * plan->tile_n);
  return tile_count(plan) > plan->cores && bytes / HBM_RATE > step_multiply_cycles(plan);
}

// Whether a core could load a step from L2 while it multiplies the last.
static bool loads_keep_up(const Plan* plan) {
  const float bytes = plan->a.l1_slot_bytes + plan->b.l1_slot_bytes;
  return bytes / PORT_RATE <= step_multiply_cycles(plan);
}

#endif  // ESTIMATE_H
