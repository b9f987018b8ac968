// Double buffering: with two buffers at each level where two fit, one pipe fills the one while the
// next pipe uses the other. Every other technique here is a change to this kernel.

#include "skeleton.h"

void cube_matmul_contest(const void* args) {
  Plan plan = standard_plan(args, 2);
  launch(&plan);
}
OKKERNEL_FUNC_REGISTER(cube_matmul_contest);
