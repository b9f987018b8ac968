// Spreads K over the NPUs (k_across_npus.h) where the output is small. A larger output keeps the
// NPUs busy by itself, and goes to the convolution.

#include "k_across_npus.h"

#include "convolution_tiles.h"

void matmul_contest(const void* args) {
  okk_initialize();
  if (has_small_output(args)) {
    multiply_with_k_across_npus(args);
  } else {
    multiply_by_convolution(args, choose_tile(args));
  }
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(matmul_contest);
