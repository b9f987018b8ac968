// A matmul in steps. Each macro brings in one fault that the profiler has advice for.

#include <stddef.h>

#include "okk.h"

#ifndef ROWS
#define ROWS 64  // Of a step.
#endif
#ifndef DEPTH
#define DEPTH 65535  // The terms of one command.
#endif
#ifndef WIDTH
#define WIDTH 16  // The columns of a channel, in the right matrix and the output.
#endif
#ifndef LEFT_WIDTH
#define LEFT_WIDTH 16
#endif
#ifndef LEFT_BANK
#define LEFT_BANK 4
#endif
#ifndef OVERLAP
#define OVERLAP 0
#endif
#ifndef RELOAD
#define RELOAD 0
#endif
#ifndef ZERO_FIRST
#define ZERO_FIRST 0
#endif
#ifndef PLANNING
#define PLANNING 0
#endif
#ifndef SCALE_CHANNELS
#define SCALE_CHANNELS 0  // If set, each step also scales a tensor with that many channels.
#endif

typedef struct {
  int m, k, n;
  unsigned long long output, left, right;
} __attribute__((packed)) param_t;

enum { BANK = 64 * 1024, ROW_BYTES = WIDTH < 32 ? 128 : 4 * WIDTH };

static local_addr_t left_of(int step) { return (LEFT_BANK + (OVERLAP ? step % 2 : 0)) * BANK; }
static local_addr_t output_of(int step) { return (6 + (OVERLAP ? step % 2 : 0)) * BANK; }

static void load(const param_t* p, int step) {
  if (step == 0 || RELOAD) okk_gdma_32bit_matrix_S2L(BANK / 2, p->right, p->k, p->n, WIDTH, p->n);
  const int width = p->k < LEFT_WIDTH ? p->k : LEFT_WIDTH;
  okk_gdma_32bit_matrix_S2L(left_of(step), p->left + 4ULL * step * ROWS * p->k, ROWS, p->k, width,
                            p->k);
}

static void compute(const param_t* p, int step) {
  const dim4 shape = {ROWS, (p->n + WIDTH - 1) / WIDTH, 1, WIDTH};
  if (ZERO_FIRST) okk_bdc_32bit_set_C(output_of(step), (x32){0}, &shape, NULL);
  const int depth = p->k < DEPTH ? p->k : DEPTH, width = p->k < LEFT_WIDTH ? p->k : LEFT_WIDTH;
  for (int k = 0; k < p->k; k += depth) {
    okk_bdc_matmul(output_of(step), left_of(step) + k / LEFT_WIDTH * 8 * BANK,
                   BANK / 2 + k * ROW_BYTES, 0, ROWS, depth, p->n, width, WIDTH, false,
                   ZERO_FIRST || k > 0);
  }
#if SCALE_CHANNELS
  const dim4 spare = {1, SCALE_CHANNELS, 16, 8192 / SCALE_CHANNELS};
  okk_bdc_div_C(2 * BANK, 2 * BANK, 3, &spare, NULL, NULL);
#endif
}

static void store(const param_t* p, int step) {
  okk_gdma_32bit_matrix_L2S(p->output + 4ULL * step * ROWS * p->n, output_of(step), ROWS, p->n,
                            WIDTH, p->n);
}

void matmul_contest(const void* args) {
  const param_t* p = args;
  const int steps = p->m / ROWS;
  for (volatile int turn = 0; turn < PLANNING; ++turn) continue;
  okk_initialize();
  for (int step = 0; step < steps + 2 * OVERLAP; ++step) {
    if (OVERLAP) okk_parallel_start();
    if (step < steps) load(p, step);
    if (step >= OVERLAP && step < steps + OVERLAP) compute(p, step - OVERLAP);
    if (step >= 2 * OVERLAP) store(p, step - 2 * OVERLAP);
    if (OVERLAP) okk_parallel_end();
  }
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(matmul_contest);
