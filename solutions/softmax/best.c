// Softmax: exponentials, their sum over the classes, and a division. The sum decides the layout,
// because an NPU reads only its own memory.
//
//   pieces.h   every NPU holds all the classes of some pixels, and sums them alone
//   classes.h  the classes go across the NPUs, and a convolution sums them

#include "classes.h"
#include "pieces.h"

// One short row is over before a plan for it would be.
INLINE void softmax_of_one_row(const param_t* p) {
  const dim4 shape = {1, 1, 1, p->C};

  okk_gdma_32bit_cpy_S2L(0, p->input_addr, &shape, NULL, NULL);
  exponentiate(0, &shape);
  divide_by_sums(shape, (dim2){1, p->C}, 0);
  okk_gdma_32bit_cpy_L2S(p->output_addr, 0, &shape, NULL, NULL);
}

void softmax_contest(const void* args) {
  const param_t* p = args;
  const int pixels = p->H * p->W;
  okk_initialize();
  if (pixels == 1 && p->C <= kMaxSide) {
    if (p->N == 1) {
      softmax_of_one_row(p);
    } else {
      softmax_of_rows(p);
    }
  } else if (pixels == 1) {
    softmax_of_long_rows(p);
  } else if (p->C > kMaxSide) {
    softmax_across_npus(p, pixels);
  } else if (p->N >= 8 && pixels <= kMaxSide && p->C * pixels <= kBufferFloats) {
    softmax_of_images(p, pixels);
  } else if (p->C >= kNpus / 2) {
    softmax_across_npus(p, pixels);
  } else {
    softmax_of_strips(p, pixels);
  }
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(softmax_contest);
