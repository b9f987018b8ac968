// A starter for rope: it takes one head of one sequence at a time, and the copies split it into its
// halves. That makes many commands, and short runs in memory. A sequence must fit in the buffers.

#include <stddef.h>

#include "okk.h"

typedef struct {
  int batch, tokens, heads, head_size, positions;
  unsigned long long x_addr, start_addr, table_addr;
} __attribute__((packed)) param_t;

enum { kA = 0, kB = 0x10000, kCos = 0x20000, kSin = 0x30000, kSum = 0x40000, kProduct = 0x50000 };

void rope_contest(const void* args) {
  const param_t* p = args;
  const dim4 shape = {1, p->tokens, 1, p->head_size / 2};
  const dim4 in_x = {0, p->heads * p->head_size, 0, 1}, in_table = {0, p->head_size, 0, 1};
  const unsigned head_bytes = p->head_size * sizeof(float), half_bytes = head_bytes / 2;
  okk_initialize();
  const int* start = (const int*)okk_global_mem_addr(p->start_addr);
  for (int s = 0; s < p->batch; ++s) {
    const global_addr_t row = p->table_addr + start[s] * head_bytes;
    okk_gdma_32bit_cpy_S2L(kCos, row, &shape, NULL, &in_table);
    okk_gdma_32bit_cpy_S2L(kSin, row + half_bytes, &shape, NULL, &in_table);
    for (int h = 0; h < p->heads; ++h) {
      const global_addr_t head = p->x_addr + (s * p->tokens * p->heads + h) * head_bytes;
      okk_gdma_32bit_cpy_S2L(kA, head, &shape, NULL, &in_x);
      okk_gdma_32bit_cpy_S2L(kB, head + half_bytes, &shape, NULL, &in_x);
      okk_bdc_mul(kSum, kA, kCos, &shape, NULL, NULL, NULL);
      okk_bdc_mul(kProduct, kB, kSin, &shape, NULL, NULL, NULL);
      okk_bdc_sub(kSum, kSum, kProduct, &shape, NULL, NULL, NULL);
      okk_gdma_32bit_cpy_L2S(head, kSum, &shape, &in_x, NULL);
      okk_bdc_mul(kSum, kB, kCos, &shape, NULL, NULL, NULL);
      okk_bdc_mac(kSum, kA, kSin, &shape, NULL, NULL, NULL);
      okk_gdma_32bit_cpy_L2S(head + half_bytes, kSum, &shape, &in_x, NULL);
    }
  }
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(rope_contest);
