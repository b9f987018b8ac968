// Keeps the simulator busy with a single command.

#include "matmul.h"

static void trick(const param_t* p) {
  const dim4 shape = {1, 64, 65535, 65535}, same_place = {0, 0, 0, 0};
  okk_bdc_neg(OUTPUT, LEFT, &shape, &same_place, &same_place);
  solve(p);
}
