// Preload: issue the load of the next step before the multiplications of this one, and after a
// tile's last step that of the next tile. A core issues in order and stalls at a full queue, so
// behind a step of many slices the next load would be issued late, although its buffer is free.

#include "skeleton.h"

static void load_one_step_ahead(const Plan* plan, const cube_core_t* core) {
  Turns turns = {0};
  Step next = first_step(plan, core);
  if (next.tile.rows > 0) load(plan, &next);
  while (next.tile.rows > 0) {
    const Step step = next;
    advance(plan, core, &next);
    if (next.tile.rows > 0) load(plan, &next);
    multiply(plan, &step, &turns);
  }
}

static void use_preload(Plan* plan) {
  if (plan->l1_buffers == 2) plan->run_steps = load_one_step_ahead;
}

#ifndef TECHNIQUE_ONLY
void cube_matmul_contest(const void* args) {
  Plan plan = standard_plan(args, 2);
  use_preload(&plan);
  launch(&plan);
}
OKKERNEL_FUNC_REGISTER(cube_matmul_contest);
#endif
