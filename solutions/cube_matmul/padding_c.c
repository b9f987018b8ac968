// Padding C: FIXPIPE converts as it stores, and is slow on misaligned rows too. So the cube cores
// store to an aligned copy in the workspace, and the vector cores then move that into place.

#include "chunks.h"

static void remove_padding(const Plan* plan, const cube_core_t* core) {
  copy_matrix(&plan->stored, &plan->c, core);
}

static void use_padding_c(Plan* plan) {
  plan->stored = padded_copy(plan, &plan->c);
  plan->finish = remove_padding;
}

#ifndef TECHNIQUE_ONLY
void cube_matmul_contest(const void* args) {
  Plan plan = standard_plan(args, 2);
  if (is_misaligned(&plan.c)) use_padding_c(&plan);
  launch(&plan);
}
OKKERNEL_FUNC_REGISTER(cube_matmul_contest);
#endif
