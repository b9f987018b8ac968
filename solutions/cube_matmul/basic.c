// The baseline: all cores and the vendor's recommended tile, but one buffer at each level. So a
// load waits for the previous multiplication, and the multiplication for its load.

#include "skeleton.h"

void cube_matmul_contest(const void* args) {
  Plan plan = standard_plan(args, 1);
  launch(&plan);
}
OKKERNEL_FUNC_REGISTER(cube_matmul_contest);
