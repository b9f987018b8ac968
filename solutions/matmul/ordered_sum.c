// Sums in the order of a plain loop (ordered_sum.h), so it passes the 2022 rule on any shape and
// any seed.

#include "ordered_sum.h"

void matmul_contest(const void* args) {
  okk_initialize();
  multiply_in_order(args);
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(matmul_contest);
