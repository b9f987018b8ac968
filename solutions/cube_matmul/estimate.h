// What best.c expects a plan to take on the 910B1, in cycles. It is a rough sum for choosing among
// plans: it knows the rates of one core and of HBM, but nothing of queues or of the order of tiles.

#ifndef ESTIMATE_H
#define ESTIMATE_H

#include "plan.h"

enum { HBM_RATE = 780, PORT_RATE = 113, STORE_RATE = 41, LATENCY = 300, BARRIER = 500 };
enum { MIXED_LAUNCH = 9250, VECTOR_RATE = 14 };  // The article's T_headcost and B_aiv.

static inline float larger(float a, float b) { return a > b ? a : b; }

// One converting copy, in or out. This takes the place of the article's fitted B_aicunalign.
static float conversion_cycles(int rows, int columns, int stride, float rate) {
  if (stride >= 65536 && rows > 1) return rows * conversion_cycles(1, columns, stride, rate);
  const bool dense = columns == stride && stride % 16 == 0;
  float penalty = stride % 16 ? 1 : stride % 64 ? 0.7f : stride % 128 ? 0.5f : 0.25f;
  if (dense || stride % 256 == 0 || rows == 1) penalty = 0;
  const float row = larger(2 * columns / rate, dense ? 0.74f : 4.8f);
  return larger(90, rows * (row + penalty * (6.5f + 0.08f * columns)));
}

static float step_load_cycles(const Operand* operand, bool padded) {
  const int rows = min(operand->block_rows, operand->given.rows);
  const int columns = min(operand->block_columns, operand->given.columns);
  if (padded) return larger(21, ceil_div(columns, 16) * larger(4.8f, 32.0f * rows / PORT_RATE));
  return conversion_cycles(rows, columns, operand->given.stride, PORT_RATE);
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

// Cores that read the same block at once slow each other.
static float crowding(int readers) { return readers < 12 ? 0.91f + 0.09f * readers : 2; }

typedef struct {
  bool a, b, c;
} Padding;

// With the padding of A and B as its two digits, this is the article's T00, T01, T10 or T11: the
// busiest core's reads, plus the vector cores' passes and the mixed launch. The article stops at
// the reads; here they compete with the products and the stores.
static float plan_cycles(const Plan* plan, Padding padding) {
  const int rounds = ceil_div(tile_count(plan), plan->cores);
  const int busy = min(tile_count(plan), plan->cores);
  const float steps = larger(1, (float)plan->k / plan->step_k);
  const int across = min(plan->tile_columns, ceil_div(busy, min(plan->tile_rows, 4)));
  const float load =
      step_load_cycles(&plan->a, padding.a) * crowding(ceil_div(across, plan->steps)) +
      step_load_cycles(&plan->b, padding.b) * crowding(ceil_div(busy / across, plan->steps));
  const float product = step_multiply_cycles(plan);
  const float store = conversion_cycles(min(plan->tile_m, plan->m), min(plan->tile_n, plan->n),
                                        padding.c ? 256 : plan->n % 65536, STORE_RATE);

  const float sums = steps * (plan->l1_buffers == 2 ? product : product + load + LATENCY);
  const float tile = plan->l0c_buffers == 2 ? larger(sums, store) : sums + store + LATENCY;
  const float cold_bytes = 2.0f * plan->k * (!padding.a * plan->m + !padding.b * plan->n);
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

#endif  // ESTIMATE_H
