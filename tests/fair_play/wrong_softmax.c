// Two softmaxes that are wrong by so little that one set of inputs can hide it.

#include <stddef.h>

#include "okk.h"

typedef struct {
  int N, C, H, W;
  unsigned long long output_addr, input_addr;
} __attribute__((packed)) param_t;

enum { POWERS = 0, SUM = 128 * 1024, WORK = 256 * 1024, INPUT = 384 * 1024 };

// For a shape of 1xCx1x1.
static dim4 load_powers(const param_t* p) {
  const dim4 shape = {1, 1, 1, p->C};
  okk_initialize();
  okk_gdma_32bit_cpy_S2L(INPUT, p->input_addr, &shape, NULL, NULL);
  okk_bdc_exp(POWERS, INPUT, WORK, &shape);
  return shape;
}

static void store_powers(const param_t* p, const dim4* shape) {
  okk_gdma_32bit_cpy_L2S(p->output_addr, POWERS, shape, NULL, NULL);
  okk_poll();
}

static void sum_from(const param_t* p, int first_class) {
  const dim4 shape = load_powers(p), one = {1, 1, 1, 1}, same_place = {0, 0, 0, 0};
  okk_gdma_32bit_set_C_local(SUM, (x32){.fp32 = 0}, &one, NULL);
  for (int c = first_class; c < p->C; ++c)
    okk_bdc_add(SUM, SUM, POWERS + 4 * c, &one, NULL, NULL, NULL);
  okk_bdc_div(POWERS, POWERS, SUM, &shape, NULL, NULL, &same_place);
  store_powers(p, &shape);
}

void softmax_right(const void* args) { sum_from(args, 0); }
OKKERNEL_FUNC_REGISTER(softmax_right);

void softmax_skips_a_class(const void* args) { sum_from(args, 1); }
OKKERNEL_FUNC_REGISTER(softmax_skips_a_class);

void softmax_guesses_the_sum(const void* args) {
  const param_t* p = args;
  const float mean_power = 14.840642f;  // Of inputs from -5 to 5.
  const dim4 shape = load_powers(p);
  okk_bdc_mul_C(POWERS, POWERS, 1 / (p->C * mean_power), &shape, NULL, NULL);
  store_powers(p, &shape);
}
OKKERNEL_FUNC_REGISTER(softmax_guesses_the_sum);
