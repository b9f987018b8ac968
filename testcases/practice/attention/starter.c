// A starter for attention: it takes one whole head at a time, so a head must fit in the buffers,
// and there may be at most 128 keys of at most 128 floats.
//
// With as many columns to a channel as a matrix has, all of it lies on NPU 0, and the other 63
// idle.

#include <math.h>
#include <stddef.h>

#include "okk.h"

typedef struct {
  int heads, queries, keys, head_size;
  unsigned long long output_addr, query_addr, key_addr, value_addr;
} __attribute__((packed)) param_t;

enum {
  kQuery = 0,
  kKey = 0x10000,
  kValue = 0x20000,
  kScores = 0x30000,
  kWeights = 0x40000,
  kWork = 0x50000,
  kMeans = 0x60000,
  kOutput = 0x70000,
};

void attention_contest(const void* args) {
  const param_t* p = args;
  const int queries = p->queries, keys = p->keys, size = p->head_size;
  const dim4 scores = {queries, 1, 1, keys};
  const dim4 same_float = {32, 0, 0, 0};  // An aligned channel takes at least 32 floats.
  okk_initialize();
  for (int head = 0; head < p->heads; ++head) {
    const unsigned to_queries = head * queries * size * sizeof(float);
    const unsigned to_keys = head * keys * size * sizeof(float);
    okk_gdma_32bit_matrix_S2L(kQuery, p->query_addr + to_queries, queries, size, size, size);
    okk_gdma_32bit_matrix_S2L(kKey, p->key_addr + to_keys, size, keys, keys, keys);
    okk_gdma_32bit_matrix_S2L(kValue, p->value_addr + to_keys, keys, size, size, size);
    okk_bdc_matmul(kScores, kQuery, kKey, 0, queries, size, keys, size, keys, false, false);
    okk_bdc_mul_C(kScores, kScores, 1 / sqrtf(size), &scores, NULL, NULL);
    okk_bdc_exp(kWeights, kScores, kWork, &scores);
    okk_bdc_avg_pool2d(kMeans, kWeights, &scores, 1, keys, NULL, NULL);
    okk_bdc_div(kWeights, kWeights, kMeans, &scores, NULL, NULL, &same_float);
    okk_bdc_mul_C(kWeights, kWeights, 1.0F / keys, &scores, NULL, NULL);
    okk_bdc_matmul(kOutput, kWeights, kValue, 0, queries, keys, size, keys, size, false, false);
    okk_gdma_32bit_matrix_L2S(p->output_addr + to_queries, kOutput, queries, size, size, size);
  }
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(attention_contest);
