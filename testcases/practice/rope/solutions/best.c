// Rotary embedding: each token is a channel, and moves as one run. Strides show the BDC the halves
// of all its heads, and show every head the same row of the table, so four commands rotate a tile.
//
// A tile may hold tokens of several sequences. Only the table is loaded for each of them apart.

#include <stddef.h>

#include "okk_arithmetic.h"

typedef struct {
  int batch, tokens, heads, head_size, positions;
  unsigned long long x_addr, start_addr, table_addr;
} __attribute__((packed)) param_t;

enum {
  kX = 0,
  kTimesSin = 2 * kBankBytes,
  kTable = 4 * kBankBytes,
  kBufferFloats = kTimesSin / kFloatBytes,
};

INLINE void rotate(const param_t* p, int tokens) {
  const int size = p->head_size, half = size / 2, to_second = half * kFloatBytes;
  // n picks the half, c the token, h the head.
  const dim4 both_halves = {2, tokens, p->heads, half}, one_half = {1, tokens, p->heads, half};
  const dim4 in_x = {half, aligned(p->heads * size), size, 1}, in_table = {0, aligned(size), 0, 1};
  okk_bdc_mul(kTimesSin, kX, kTable + to_second, &both_halves, &in_x, &in_x, &in_table);
  okk_bdc_mul(kX, kX, kTable, &both_halves, &in_x, &in_x, &in_table);
  okk_bdc_sub(kX, kX, kTimesSin + to_second, &one_half, &in_x, &in_x, &in_x);
  okk_bdc_add(kX + to_second, kX + to_second, kTimesSin, &one_half, &in_x, &in_x, &in_x);
}

// Puts each token's row of the table on that token's NPU. Tokens count through the whole batch.
INLINE void load_table(const param_t* p, int first, int tokens) {
  const int* start = (const int*)okk_global_mem_addr(p->start_addr);
  int sequence = divide(first, p->tokens), token = first - sequence * p->tokens;
  for (unsigned channel = 0; (int)channel < tokens; ++sequence, token = 0) {
    const dim4 rows = {1, min(p->tokens - token, tokens - channel), 1, p->head_size};
    const local_addr_t slot = kTable + channel / kNpus * aligned(rows.w) * kFloatBytes;
    okk_gdma_32bit_cpy_S2L(on_npu(channel % kNpus, slot),
                           element_at(p->table_addr, (start[sequence] + token) * rows.w), &rows,
                           NULL, NULL);
    channel += rows.c;
  }
}

void rope_contest(const void* args) {
  const param_t* p = args;
  const int tokens = p->batch * p->tokens, token_floats = p->heads * p->head_size;
  const int tile_tokens = min(divide(kBufferFloats, aligned(token_floats)) * kNpus, kMaxChannels);
  okk_initialize();
  for (int first = 0; first < tokens; first += tile_tokens) {
    const dim4 tile = {1, min(tile_tokens, tokens - first), 1, token_floats};
    const global_addr_t x = element_at(p->x_addr, first * token_floats);
    okk_gdma_32bit_cpy_S2L(kX, x, &tile, NULL, NULL);
    load_table(p, first, tile.c);
    rotate(p, tile.c);
    okk_gdma_32bit_cpy_L2S(x, kX, &tile, NULL, NULL);
  }
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(rope_contest);
