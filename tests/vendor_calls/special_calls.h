// Arguments for the calls that need more than a shape and strides.

#pragma once

#include "trial.h"

// The values of op_type_t and mul_type_t that each packed call takes.
static const int kAddTypes[] = {0, 1, 8, 9, 18, 19, 20, 21, 22, 23, 26, 27, 28, 29, 30, 31};
static const int kSubTypes[] = {16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
static const int kMulTypes[] = {1, 9, 19, 21, 23, 27, 29, 31};
static const int kMacTypes[] = {1, 19, 21, 23};
static const int kSameTypes[] = {0, 9, 22, 31};
static const int kWideMulTypes[] = {0, 6, 7};

// One that fits the source whose sign is this bit of the type.
static int constant(const trial_t* t, int type, int sign_bit) {
  const int values = type & 1 ? 256 : 65536;
  return ROLL(7, 0, values - 1) - (type & sign_bit ? values / 2 : 0);
}

// A slot's strides, rebuilt for system memory, where no channels are spread over NPUs.
static const dim4* system_stride(trial_t* t, int slot) {
  if (!t->stride[slot]) return NULL;
  dim4* stride = &t->strides[slot == DST ? X : Y];
  const int row = t->shape.w + ROLL(slot, 0, 1);
  const int channel = row * t->shape.h + ROLL(slot + 1, 0, 1);
  *stride = (dim4){channel * t->shape.c + ROLL(slot + 2, 0, 3), channel, row, 1};
  if (slot != DST && ROLL(6, 0, 3) == 0) stride->c = 0;
  return stride;
}

static void report(system_addr_t* place, int value) {
  okk_gdma_32bit_set_C_system(*place, (x32){.s32 = value}, &(dim4){1, 1, 1, 1}, NULL);
  *place += 4;
}

static void work_in_parallel(trial_t* t) {
  const bool before = okk_is_parallel_state();
  okk_parallel_start();
  const bool during = okk_is_parallel_state();
  okk_gdma_32bit_cpy_S2L(t->aligned[WORK], t->system_src, &t->shape, NULL, NULL);
  okk_bdc_neg(t->aligned[DST], t->aligned[A], &t->shape, NULL, NULL);
  okk_parallel_end();
  okk_bdc_mul(t->aligned[DST], t->aligned[DST], t->aligned[B], &t->shape, NULL, NULL, NULL);
  report(&t->system_dst, before + 2 * during + 4 * okk_is_parallel_state());
}

// The functions that issue no command.
static void report_layouts(trial_t* t) {
  const int npu = okk_start_npu_index(t->at[DST]);
  dim4 strides[5];
  okk_128_byte_aligned_stride_for_32bit(&strides[0], npu, &t->shape);
  okk_128_byte_aligned_stride_for_16bit(&strides[1], npu, &t->shape);
  okk_128_byte_aligned_stride_for_8bit(&strides[2], npu, &t->shape);
  okk_compact_stride(&strides[3], npu, &t->shape);
  okk_continuous_stride(&strides[4], &t->shape);
  for (int i = 0; i < 5; ++i) {
    const int parts[] = {strides[i].n, strides[i].c, strides[i].h, strides[i].w};
    for (int part = 0; part < 4; ++part) report(&t->system_dst, parts[part]);
  }
  const unsigned int facts[] = {okk_npu_num(),
                                okk_eu_num(),
                                okk_local_mem_size_per_npu(),
                                okk_local_mem_bank_per_npu(),
                                okk_global_mem_start_addr() >> 16,
                                okk_local_mem_start_addr(),
                                okk_l2_sram_start_addr(),
                                okk_l2_sram_size(),
                                okk_dtcm_start_addr(),
                                okk_dtcm_size(),
                                okk_lookup_table_start_addr(),
                                okk_lookup_table_size()};
  for (size_t i = 0; i < sizeof facts / sizeof *facts; ++i) report(&t->system_dst, facts[i]);
}

static void multiply(const trial_t* t) {
  okk_bdc_matmul(t->aligned[DST], t->aligned[A] % NPU_BYTES, t->aligned[B], t->aligned[X],
                 ROLL(0, 1, 4), ROLL(1, 1, 8), ROLL(2, 1, 60), ROLL(3, 1, 8), ROLL(4, 1, 32),
                 ROLL(5, 0, 1), ROLL(6, 0, 1));
}

typedef struct {
  dim4 input;
  dim2 kernel, stride, dilation;
  Padding padding;
} window_t;

// Input and output take at most 64 words a channel.
static window_t draw_window(void) {
  window_t window;
  window.input.n = between(1, 2);
  window.input.c = between(1, 70);
  window.input.h = between(5, 6);
  window.input.w = between(5, 6);
  int* const ones_and_twos[] = {&window.stride.h, &window.stride.w, &window.dilation.h,
                                &window.dilation.w};
  int* const pads[] = {&window.padding.top, &window.padding.bottom, &window.padding.left,
                       &window.padding.right};
  for (int i = 0; i < 4; ++i) {
    *ones_and_twos[i] = between(1, 2);
    *pads[i] = between(0, 1);
  }
  window.kernel.h = between(1, 3);
  window.kernel.w = between(1, 3);
  return window;
}

static void convolve(const trial_t* t) {
  window_t window = draw_window();
  window.input.c = ROLL(0, 1, 15);
  const int output_c = ROLL(1, 1, 70);
  const dim4 pairs = {(window.input.c + 1) / 2, output_c, window.kernel.h, window.kernel.w};
  dim4 kernel_stride;
  okk_compact_stride(&kernel_stride, okk_start_npu_index(t->aligned[B]), &pairs);
  okk_bdc_conv2d(t->aligned[DST], t->aligned[A], t->aligned[B], t->aligned[X], &window.input,
                 output_c, window.kernel.h, window.kernel.w, NULL, &kernel_stride, ROLL(2, 0, 1),
                 ROLL(3, 0, 1), &window.padding, &window.stride, &window.dilation);
}

typedef enum { DEPTHWISE, AVERAGE, MAXIMUM } slider_t;

static void slide(const trial_t* t, slider_t slider) {
  const window_t window = draw_window();
  const Padding* padding = ROLL(0, 0, 3) ? &window.padding : NULL;
  const dim2* stride = ROLL(1, 0, 3) ? &window.stride : NULL;
  if (slider == DEPTHWISE) {
    okk_bdc_depthwise2d(t->aligned[DST], t->aligned[A], t->at[B], t->at[X], &window.input,
                        window.kernel.h, window.kernel.w, ROLL(2, 0, 1), padding, stride,
                        ROLL(3, 0, 3) ? &window.dilation : NULL);
  } else {
    (slider == AVERAGE ? okk_bdc_avg_pool2d : okk_bdc_max_pool2d)(t->aligned[DST], t->aligned[A],
                                                                  &window.input, window.kernel.h,
                                                                  window.kernel.w, padding, stride);
  }
}

typedef void (*select_t)(local_addr_t, const fp32_or_addr_t*, const fp32_or_addr_t*,
                         const x32_or_addr_t*, const x32_or_addr_t*, const dim4*);

static void choose(const trial_t* t, select_t select, bool compares_with_constant) {
  const fp32_or_addr_t first = {true, {.addr = t->aligned[A]}};
  fp32_or_addr_t second = {true, {.addr = t->aligned[B]}};
  if (compares_with_constant) second = (fp32_or_addr_t){false, {.val = t->value.fp32}};
  const x32_or_addr_t choices[] = {{true, {.addr = t->aligned[X]}},
                                   {false, {.val = t->value}},
                                   {true, {.addr = t->aligned[Y]}},
                                   {false, {.val = t->other_value}}};
  select(t->aligned[DST], &first, &second, &choices[ROLL(0, 0, 1)], &choices[ROLL(1, 2, 3)],
         &t->shape);
}
