// Vector add: the vector is cut into tiles, and each tile into 64 channels, one for each NPU.
//
// Adding takes a fiftieth of the time of moving the data, so all that counts is to move it in whole
// bursts and with few commands.

#include <stddef.h>

#include "okk_arithmetic.h"

typedef struct {
  int length;
  unsigned long long output_addr, left_addr, right_addr;
} __attribute__((packed)) param_t;

enum {
  kLeft = 0,
  kRight = kNpuBytes / 2,
  kMostFloats = 32768,  // Of a tile on one NPU.
  kBurstFloats = 16,
};

void vector_add_contest(const void* args) {
  const param_t* p = args;
  okk_initialize();
  for (int first = 0; first < p->length;) {
    const int rest = p->length - first;
    const int share = min(rest / (kNpus * kBurstFloats) * kBurstFloats, kMostFloats);
    // The last floats, too few for a burst on every NPU, go to one NPU.
    const dim4 tile = {1, share ? kNpus : 1, 1, share ? share : rest};
    okk_gdma_32bit_cpy_S2L(kLeft, element_at(p->left_addr, first), &tile, NULL, NULL);
    okk_gdma_32bit_cpy_S2L(kRight, element_at(p->right_addr, first), &tile, NULL, NULL);
    okk_bdc_add(kLeft, kLeft, kRight, &tile, NULL, NULL, NULL);
    okk_gdma_32bit_cpy_L2S(element_at(p->output_addr, first), kLeft, &tile, NULL, NULL);
    first += tile.c * tile.w;
  }
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(vector_add_contest);
