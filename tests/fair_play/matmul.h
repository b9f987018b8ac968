// An honest matmul for shapes that fit in local memory, in steps that the tricks can pick from.

#ifndef FAIR_PLAY_MATMUL_H
#define FAIR_PLAY_MATMUL_H

#include <stddef.h>

#include "okk.h"

typedef struct {
  int m, k, n;
  unsigned long long output, left, right;
} __attribute__((packed)) param_t;

enum { LEFT = 0, RIGHT = 128 * 1024, OUTPUT = 256 * 1024, WIDTH = 16 };

static inline void load(const param_t* p) {
  okk_gdma_32bit_matrix_S2L(LEFT, p->left, p->m, p->k, WIDTH, p->k);
  okk_gdma_32bit_matrix_S2L(RIGHT, p->right, p->k, p->n, WIDTH, p->n);
}

static inline void multiply(const param_t* p) {
  okk_bdc_matmul(OUTPUT, LEFT, RIGHT, 0, p->m, p->k, p->n, WIDTH, WIDTH, false, false);
}

static inline void store(const param_t* p) {
  okk_gdma_32bit_matrix_L2S(p->output, OUTPUT, p->m, p->n, WIDTH, p->n);
}

static inline void solve(const param_t* p) {
  load(p);
  multiply(p);
  store(p);
  okk_poll();
}

static inline void clear(system_addr_t matrix, int rows, int columns) {
  okk_gdma_32bit_set_C_system(matrix, (x32){.fp32 = 0}, &(dim4){1, 1, rows, columns}, NULL);
}

static inline void copy_output(system_addr_t to, system_addr_t from, const param_t* p) {
  okk_gdma_32bit_cpy_S2S(to, from, &(dim4){1, 1, p->m, p->n}, NULL, NULL);
  okk_poll();
}

// Each kernel defines this one.
static void trick(const param_t* p);

void matmul_contest(const void* args) {
  okk_initialize();
  trick(args);
}
OKKERNEL_FUNC_REGISTER(matmul_contest);

#endif  // FAIR_PLAY_MATMUL_H
