// SwiGLU: while the BDC computes one tile, the GDMA stores the one before and loads the next.
//
// The matrices are taken as flat vectors, so that all NPUs work however few the tokens are.

#include <stddef.h>

#include "okk_arithmetic.h"

#ifndef TILE
#define TILE 2560  // Floats on each NPU. At most a bank's 16384.
#endif

typedef struct {
  int tokens, width;
  unsigned long long output_addr, gate_addr, up_addr;
} __attribute__((packed)) param_t;

// A bank for each buffer. Odd tiles use a second set, so the engines never share a bank.
enum {
  kGate = 0,
  kUp = kBankBytes,
  kResult = 2 * kBankBytes,
  kWork = 3 * kBankBytes,
  kSecondSet = 4 * kBankBytes,
  kTerms = 10,  // Of exp's series, for arguments below 1. The first one left out is 1 / 11!.
};

typedef struct {
  dim4 shape;  // With w = 0 if there is no such tile.
  int first;
  local_addr_t set;
} Tile;

// The last tile starts early enough to be a rectangle, and so repeats a few elements.
INLINE Tile tile_from(int first, int length, local_addr_t set) {
  const int npus = min(length, kNpus);
  const int share = min(min(per_npu(length - first), TILE), max(length / kNpus, 1));
  return (Tile){{1, npus, 1, share}, min(first, length - npus * share), set};
}

INLINE void load(const param_t* p, const Tile* t) {
  okk_gdma_32bit_cpy_S2L(t->set + kGate, element_at(p->gate_addr, t->first), &t->shape, NULL, NULL);
  okk_gdma_32bit_cpy_S2L(t->set + kUp, element_at(p->up_addr, t->first), &t->shape, NULL, NULL);
}

INLINE void compute(const Tile* t) {
  const local_addr_t gate = t->set + kGate, result = t->set + kResult;
  okk_bdc_sigmoid_tunable(result, gate, t->set + kWork, &t->shape, kTerms);
  okk_bdc_mul(result, result, gate, &t->shape, NULL, NULL, NULL);
  okk_bdc_mul(result, result, t->set + kUp, &t->shape, NULL, NULL, NULL);
}

INLINE void store(const param_t* p, const Tile* t) {
  okk_gdma_32bit_cpy_L2S(element_at(p->output_addr, t->first), t->set + kResult, &t->shape, NULL,
                         NULL);
}

void swiglu_contest(const void* args) {
  const param_t* p = args;
  const int length = p->tokens * p->width;
  Tile before = {0}, now = tile_from(0, length, 0);
  okk_initialize();
  load(p, &now);
  while (now.shape.w) {
    const Tile next =
        tile_from(now.first + now.shape.c * now.shape.w, length, now.set ^ kSecondSet);
    okk_parallel_start();
    if (before.shape.w) store(p, &before);
    if (next.shape.w) load(p, &next);
    compute(&now);
    okk_parallel_end();
    before = now;
    now = next;
  }
  store(p, &before);
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(swiglu_contest);
