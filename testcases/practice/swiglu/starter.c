// A starter for swiglu: one NPU takes both matrices whole, so they must be small.

#include <stddef.h>

#include "okk.h"

typedef struct {
  int tokens, width;
  unsigned long long output_addr, gate_addr, up_addr;
} __attribute__((packed)) param_t;

// Local memory has no allocator. These are four buffers of 128 KiB, on every NPU.
enum { kGate = 0, kUp = 0x20000, kResult = 0x40000, kWork = 0x60000 };

static void compute(local_addr_t result, local_addr_t gate, local_addr_t up, const dim4* shape) {
  okk_bdc_sigmoid(result, gate, kWork, shape);
  okk_bdc_mul(result, result, gate, shape, NULL, NULL, NULL);
  okk_bdc_mul(result, result, up, shape, NULL, NULL, NULL);
}

void swiglu_contest(const void* args) {
  const param_t* p = args;
  okk_initialize();
  const dim4 shape = {1, 1, p->tokens, p->width};
  okk_gdma_32bit_cpy_S2L(kGate, p->gate_addr, &shape, NULL, NULL);
  okk_gdma_32bit_cpy_S2L(kUp, p->up_addr, &shape, NULL, NULL);
  compute(kResult, kGate, kUp, &shape);
  okk_gdma_32bit_cpy_L2S(p->output_addr, kResult, &shape, NULL, NULL);
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(swiglu_contest);
