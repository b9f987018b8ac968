// Softmax: exponentials, their sum over the classes, and a division. The sum decides the layout,
// because an NPU reads only its own memory.
//
//   pieces.h   every NPU holds all the classes of some pixels, and sums them alone
//   classes.h  the classes go across the NPUs, and a convolution sums them

#include "classes.h"
#include "pieces.h"

// One short row is over before a plan for it would be.
INLINE void softmax_of_one_row(const param_t* p) {
  static const dim4 kOneValue = {1, 1, 1, 1}, kRepeated = {0, 0, 0, 0};
  const dim4 shape = {1, 1, 1, p->C};
  okk_gdma_32bit_cpy_S2L(0, p->input_addr, &shape, NULL, NULL);
  exponentiate(0, &shape);
  okk_bdc_avg_pool2d(kSums, 0, &shape, 1, shape.w, NULL, NULL);
  okk_bdc_C_div(kSums, kSums, 1.0F / shape.w, &kOneValue, NULL, NULL);
  okk_bdc_mul(0, 0, kSums, &shape, NULL, NULL, &kRepeated);
  okk_gdma_32bit_cpy_L2S(p->output_addr, 0, &shape, NULL, NULL);
}

typedef void Method(const param_t* p);

INLINE Method* choose_method(const param_t* p) {
  const int pixels = p->H * p->W;
  if (pixels == 1) return p->C > kMaxSide ? softmax_of_long_rows : softmax_of_rows;
  if (p->C > kMaxSide) return softmax_across_npus;
  if (p->N >= 8 && pixels <= kMaxSide && p->C * pixels <= kBufferFloats) return softmax_of_images;
  return p->C >= kNpus / 2 ? softmax_across_npus : softmax_of_strips;
}

void softmax_contest(const void* args) {
  const param_t* p = args;
  okk_initialize();
  if (p->N * p->H * p->W == 1 && p->C <= kMaxSide) {
    softmax_of_one_row(p);
  } else {
    choose_method(p)(p);
  }
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(softmax_contest);
