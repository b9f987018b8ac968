// All techniques together. For each shape, the launch plan tries every tile that fits in L0 and L1
// with every choice of padding, and takes the plan that estimate.h expects to be fastest.

#define TECHNIQUE_ONLY
#include "estimate.h"
#include "padding_c.c"
#include "padding_nz.c"
#include "preload.c"
#include "resident.c"
#include "shuffle_k.c"
#include "small_reads.c"
#include "swat.c"
#include "vector.c"

typedef struct {
  int tile_m, tile_n, step_k;
  Padding padding;
  float cycles;
} Choice;

// Takes the deepest slice of which two fit. Where two buffers do not fit, it falls back to one.
static bool fit_tiles(Plan* plan, int tile_m, int tile_n, int step_k) {
  int slice_k = 256;
  while (slice_k > 16 && 4 * slice_k * max(tile_m, tile_n) > capacities()->l0b) slice_k /= 2;
  set_tiles(plan, tile_m, tile_n, step_k, slice_k);
  return set_buffers(plan, 2);
}

// At most, and in floating point, because it may be past any integer.
static float workspace_need(const Plan* plan, Padding padding) {
  return 2.0f * round_16(plan->k) *
             (padding.a * round_16(plan->m) + padding.b * round_16(plan->n)) +
         2.0f * padding.c * plan->m * round_up(plan->n, 256);
}

static void try_paddings(const Plan* plan, Choice* best) {
  for (int digits = 0; digits < 8; ++digits) {
    const Padding padding = {digits & 4, digits & 2, digits & 1};
    if (padding.a && !converts_slowly(&plan->a.given)) continue;
    if (padding.b && !converts_slowly(&plan->b.given)) continue;
    if (padding.c && !is_misaligned(&plan->c)) continue;
    const float cycles = plan_cycles(plan, padding);
    if (cycles < best->cycles && workspace_need(plan, padding) < CUBE_MAX_WORKSPACE_BYTES) {
      *best = (Choice){plan->tile_m, plan->tile_n, plan->step_k, padding, cycles};
    }
  }
}

// 16, 32, 48, 64, 96, 128, 192 and so on, until one covers the matrix. 0 follows the last.
static int next_size(int size, int extent) {
  if (size >= extent || size >= 1024) return 0;
  return size == 16 ? 32 : size & (size - 1) ? size / 3 * 4 : size / 2 * 3;
}

static Choice choose(Plan* plan) {
  Choice best = {.cycles = 1e30f};
  for (int m = 16; m > 0; m = next_size(m, plan->m)) {
    for (int n = 16; n > 0; n = next_size(n, plan->n)) {
      for (int k = 64; k <= 1024 && (k == 64 || k / 2 < plan->k); k *= 2) {
        if (!fit_tiles(plan, m, n, k)) break;  // Nor does a longer step.
        try_paddings(plan, &best);
      }
    }
  }
  return best;
}

// On the scale of plan_cycles.
static float vector_cycles(const Plan* plan) {
  if (plan->m > 1 && plan->n > 1) {
    const int rows = ceil_div(plan->m * ceil_div(plan->n, 2048), 2 * plan->cores);
    const float row = 30 + min(plan->n, 2048) / 16.0f;
    return rows * row + min(rows * plan->n, 12288) / 32.0f;
  }
  const WeightedSum sum = plan_weighted_sum(plan);
  const int jobs = ceil_div(sum.groups * sum.parts, 2 * plan->cores);
  const float terms = sum.depth * (sum.k_in_rows ? 6 : larger(7, sum.width / 18.0f));
  return larger(jobs * terms, 2.0f * sum.k * sum.results / HBM_RATE) + (jobs - 1) * 2 * LATENCY +
         (sum.parts > 1 ? BARRIER + 3 * LATENCY + sum.parts * sum.width / 12.0f : 0);
}

// SWAT and a resident operand each want their own order of tiles. A resident one starts every core
// on a strip of its own, which is the worst for a first round that waits for HBM. So there it must
// win its time back, which it can only if the cores wait for their loads.
static void choose_order(Plan* plan) {
  const bool windows = plan->tile_columns > 1 && plan->tile_rows >= WINDOW_ROWS;
  if (first_round_starves(plan) && plan->tile_columns > 1) {
    use_swat(plan);
    if (windows && loads_keep_up(plan)) return;
  }
  use_resident_operand(plan);
}

void cube_matmul_contest(const void* args) {
  Plan plan = standard_plan(args, 2);
  use_small_reads(&plan.a);
  use_small_reads(&plan.b);
  const Choice choice = choose(&plan);
  if (suits_vector_cores(&plan) && vector_cycles(&plan) < choice.cycles) {
    launch_on_vector_cores(&plan);
    return;
  }
  fit_tiles(&plan, choice.tile_m, choice.tile_n, choice.step_k);
  if (choice.padding.a) use_padding_nz(&plan, &plan.a);
  if (choice.padding.b) use_padding_nz(&plan, &plan.b);
  if (choice.padding.c) use_padding_c(&plan);
  choose_order(&plan);
  use_shuffle_k(&plan);
  use_preload(&plan);
  launch(&plan);
}
OKKERNEL_FUNC_REGISTER(cube_matmul_contest);
