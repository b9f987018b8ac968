// A resident operand: if a tile's whole strip of A fits in L1, the core takes neighbouring tiles
// of one row, and loads the strip once for them all. Likewise for B and a column.

#include "skeleton.h"

// Each core gets one run of tiles, along the rows if A is resident, and else down the columns.
static Block run_order(const Plan* plan, const cube_core_t* core, int round) {
  const int index = core->id * tile_count(plan) / core->count + round;
  if (index >= (core->id + 1) * tile_count(plan) / core->count) return (Block){0};
  if (plan->a.resident) {
    return tile_at(plan, index / plan->tile_columns, index % plan->tile_columns);
  }
  return tile_at(plan, index % plan->tile_rows, index / plan->tile_rows);
}

// The bytes that a core no longer loads, for each step of a tile. `sharers` tiles use one strip.
static int saving_if_resident(const Plan* plan, const Operand* kept, const Operand* other,
                              int sharers) {
  const int room = capacities()->l1 - 2 * other->l1_slot_bytes;
  if (max(plan->steps, 2) > room / kept->l1_slot_bytes) return 0;
  const int uses = min(sharers, ceil_div(tile_count(plan), plan->cores));
  return kept->l1_slot_bytes - kept->l1_slot_bytes / uses;
}

static void use_resident_operand(Plan* plan) {
  const int a_saving = saving_if_resident(plan, &plan->a, &plan->b, plan->tile_columns);
  const int b_saving = saving_if_resident(plan, &plan->b, &plan->a, plan->tile_rows);
  if (a_saving == 0 && b_saving == 0) return;
  Operand* kept = a_saving >= b_saving ? &plan->a : &plan->b;
  kept->resident = true;
  kept->l1_slots = max(plan->steps, 2);
  plan->pick_tile = run_order;
}

#ifndef TECHNIQUE_ONLY
void cube_matmul_contest(const void* args) {
  Plan plan = standard_plan(args, 2);
  use_resident_operand(&plan);
  launch(&plan);
}
OKKERNEL_FUNC_REGISTER(cube_matmul_contest);
#endif
