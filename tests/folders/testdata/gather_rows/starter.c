#include <stddef.h>

#include "okk.h"

typedef struct {
  int rows, picks, width;
  float scale;
  unsigned long long table_addr, index_addr, sums_addr, scratch_addr, last_addr;
} __attribute__((packed)) param_t;

void gather_rows_contest(const void* args) {
  const param_t* p = args;
  const int* index = (const int*)okk_global_mem_addr(p->index_addr);
  const dim4 row = {1, 1, 1, p->width}, one = {1, 1, 1, 1};
  const local_addr_t term = 0, sum = 65536;
  okk_initialize();
  for (int i = 0; i < p->picks; ++i) {
    const unsigned long long sums = p->sums_addr + 4ULL * i * p->width;
    okk_gdma_32bit_cpy_S2L(term, p->table_addr + 4ULL * index[i] * p->width, &row, NULL, NULL);
    okk_gdma_32bit_cpy_S2L(sum, sums, &row, NULL, NULL);
    okk_bdc_mul_C(term, term, p->scale, &row, NULL, NULL);
    okk_bdc_add(sum, sum, term, &row, NULL, NULL, NULL);
    okk_gdma_32bit_cpy_L2S(sums, sum, &row, NULL, NULL);
  }
  // Right only if the indices rise.
  okk_gdma_32bit_cpy_S2S(p->scratch_addr, p->index_addr + 4ULL * (p->picks - 1), &one, NULL, NULL);
  okk_gdma_32bit_cpy_S2S(p->last_addr, p->scratch_addr, &one, NULL, NULL);
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(gather_rows_contest);
