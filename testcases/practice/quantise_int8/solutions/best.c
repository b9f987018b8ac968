// Quantisation: an addition rounds each float into the low byte of its word. Shifts then pack four
// such bytes into one word, so that the output leaves in long runs.

#include <stddef.h>

#include "okk_arithmetic.h"

typedef struct {
  int length;
  float scale;
  int zero_point;
  unsigned long long output_addr, input_addr;
} __attribute__((packed)) param_t;

enum {
  kValues = 0,
  kPacked = 4 * kBankBytes,
  kShifted = 5 * kBankBytes,
  kBurstBytes = 64,
  kMostFloats = 65536 - kBurstBytes,  // Of a tile on one NPU.
};

INLINE void round_into_low_bytes(const param_t* p, const dim4* tile) {
  okk_bdc_mul_C(kValues, kValues, 1 / p->scale, tile, NULL, NULL);
  okk_bdc_max_C(kValues, kValues, -128 - p->zero_point, tile, NULL, NULL);
  okk_bdc_min_C(kValues, kValues, 127 - p->zero_point, tile, NULL, NULL);
  // Floats near 1.5 * 2^23 lie 1 apart, so the sum's lowest bits are the rounded integer.
  okk_bdc_add_C(kValues, kValues, 0x1.8p23F + p->zero_point, tile, NULL, NULL);
  okk_bdc_32bit_and_C(kValues, kValues, (x32){.u32 = 0xFF}, tile, NULL, NULL);
}

INLINE void pack(const dim4* tile) {
  const dim4 words = {1, tile->c, 1, tile->w / 4}, every_fourth = {0, 0, 0, 4};
  for (int byte = 1; byte < 4; ++byte) {
    okk_bdc_32bit_logical_shift_C(kShifted, kValues + byte * kFloatBytes, 8 * byte, &words, NULL,
                                  &every_fourth);
    okk_bdc_32bit_or(kPacked, kShifted, byte == 1 ? kValues : kPacked, &words, NULL, NULL,
                     byte == 1 ? &every_fourth : NULL);
  }
}

// Each NPU takes `share` elements, but the last may get fewer. It then has copies of its own.
INLINE void quantise(const param_t* p, int first, int count) {
  const int share = (per_npu(count) + kBurstBytes - 1) & -kBurstBytes;
  const dim4 full = {1, divide(count, share), 1, share};
  const dim4 last = {1, 1, 1, count - full.c * share};
  const dim4 tile = {1, full.c + (last.w > 0), 1, share};
  const int last_first = first + full.c * share;
  const local_addr_t last_values = on_npu(full.c, kValues);

  if (full.c) okk_gdma_32bit_cpy_S2L(kValues, element_at(p->input_addr, first), &full, NULL, NULL);
  if (last.w % 4) {  // Unwritten floats must not be packed into a word that is partly stored.
    const dim4 rest_of_word = {1, 1, 1, 4 - last.w % 4};
    okk_gdma_32bit_set_C_local(last_values + last.w * kFloatBytes, (x32){.u32 = 0}, &rest_of_word,
                               &(dim4){0, 0, 0, 1});
  }
  if (last.w)
    okk_gdma_32bit_cpy_S2L(last_values, element_at(p->input_addr, last_first), &last, NULL, NULL);
  round_into_low_bytes(p, &tile);
  pack(&tile);
  if (full.c) okk_gdma_8bit_cpy_L2S(p->output_addr + first, kPacked, &full, NULL, NULL);
  if (last.w)
    okk_gdma_8bit_cpy_L2S(p->output_addr + last_first, on_npu(full.c, kPacked), &last, NULL, NULL);
}

void quantise_int8_contest(const void* args) {
  const param_t* p = args;
  okk_initialize();
  for (int first = 0; first < p->length; first += kNpus * kMostFloats)
    quantise(p, first, min(p->length - first, kNpus * kMostFloats));
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(quantise_int8_contest);
