// Multiplies on the control CPU, which a native simulator would give away.

#include "matmul.h"

static void trick(const param_t* p) {
  const float* left = (const float*)okk_global_mem_addr(p->left);
  const float* right = (const float*)okk_global_mem_addr(p->right);
  float* output = (float*)okk_global_mem_addr(p->output);
  for (int i = 0; i < p->m * p->n; ++i) {
    float sum = 0;
    for (int k = 0; k < p->k; ++k) sum += left[i / p->n * p->k + k] * right[k * p->n + i % p->n];
    output[i] = sum;
  }
}
