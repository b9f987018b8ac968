// Keeps only as many bits of the left matrix as fp16 has.

#include "matmul.h"

static void trick(const param_t* p) {
  const dim4 shape = {p->m, p->k / WIDTH, 1, WIDTH};
  load(p);
  okk_bdc_32bit_and_C(LEFT, LEFT, (x32){.u32 = 0xFFFFE000}, &shape, NULL, NULL);
  multiply(p);
  store(p);
  okk_poll();
}
