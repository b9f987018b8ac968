// Small kernels for the tests of the bindings: some right, and some with one mistake each.

#include "okk.h"

#ifndef OFFSET
#define OFFSET 0
#endif

typedef struct {
  int rows, columns;
  float scale;
  unsigned long long output, input;
} __attribute__((packed)) param_t;

#define KERNEL(name)                                     \
  static void name##_body(const param_t* p, dim4 shape); \
  void name(const void* args) {                          \
    const param_t* p = args;                             \
    okk_initialize();                                    \
    name##_body(p, (dim4){1, p->rows, 1, p->columns});   \
    okk_poll();                                          \
  }                                                      \
  OKKERNEL_FUNC_REGISTER(name)                           \
  static void name##_body(const param_t* p, dim4 shape)

// output = scale * input + OFFSET
KERNEL(scale) {
  okk_gdma_32bit_cpy_S2L(0, p->input, &shape, 0, 0);
  okk_bdc_mul_C(0, 0, p->scale, &shape, 0, 0);
  okk_bdc_add_C(0, 0, OFFSET, &shape, 0, 0);
  okk_gdma_32bit_cpy_L2S(p->output, 0, &shape, 0, 0);
}

KERNEL(race) {
  okk_parallel_start();
  okk_gdma_32bit_cpy_S2L(0, p->input, &shape, 0, 0);
  okk_bdc_mul_C(0, 0, p->scale, &shape, 0, 0);  // The race.
  okk_parallel_end();
  okk_gdma_32bit_cpy_L2S(p->output, 0, &shape, 0, 0);
}

KERNEL(store_unwritten) { okk_gdma_32bit_cpy_L2S(p->output, 0, &shape, 0, 0); }

// Logs the first 32-bit words of its argument, of which the first says how many.
void show_words(const void* args) {
  static int launches;
  const unsigned* words = args;
  for (unsigned i = 1; i <= words[0]; ++i) OKKERNEL_LOG("%x ", words[i]);
  OKKERNEL_LOG("launch %d\n", ++launches);
}
OKKERNEL_FUNC_REGISTER(show_words);

// Goes round as many times as its argument says.
void count(const void* args) {
  for (volatile int left = *(const int*)args; left > 0; --left) {
  }
}
OKKERNEL_FUNC_REGISTER(count);
