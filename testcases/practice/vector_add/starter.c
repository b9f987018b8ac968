// A starter for vector_add: one NPU adds the whole vectors, so they must be short.

#include <stddef.h>

#include "okk.h"

typedef struct {
  int length;
  unsigned long long output_addr, left_addr, right_addr;
} __attribute__((packed)) param_t;

void vector_add_contest(const void* args) {
  const param_t* p = args;
  const dim4 shape = {1, 1, 1, p->length};
  const local_addr_t left = 0, right = okk_local_mem_size_per_npu() / 2;
  okk_initialize();
  okk_gdma_32bit_cpy_S2L(left, p->left_addr, &shape, NULL, NULL);
  okk_gdma_32bit_cpy_S2L(right, p->right_addr, &shape, NULL, NULL);
  okk_bdc_add(left, left, right, &shape, NULL, NULL, NULL);
  okk_gdma_32bit_cpy_L2S(p->output_addr, left, &shape, NULL, NULL);
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(vector_add_contest);
