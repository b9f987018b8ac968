// ShuffleK: cores that share a row of A or a column of B would read the same bytes at the same
// time, which slows them all. So each core starts its sums at another step of K, and wraps round.

#include "skeleton.h"

static int staggered_step(const Plan* plan, const cube_core_t* core) {
  return core->id % plan->steps;
}

static void use_shuffle_k(Plan* plan) { plan->first_step = staggered_step; }

#ifndef TECHNIQUE_ONLY
void cube_matmul_contest(const void* args) {
  Plan plan = standard_plan(args, 2);
  use_shuffle_k(&plan);
  launch(&plan);
}
OKKERNEL_FUNC_REGISTER(cube_matmul_contest);
#endif
