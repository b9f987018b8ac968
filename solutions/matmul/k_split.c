// K split: the output stays in local memory. It starts as zeros, and each piece of K adds its
// products to it. It suits long sums with a small output.

#include "three_buffers.h"

static void stream_depth(const Job* job, Span rows, Span columns) {
  const dim4 shape = {rows.size, divide_up(columns.size, OUTPUT.width), 1, OUTPUT.width};
  okk_bdc_32bit_set_C(OUTPUT.address, (x32){.fp32 = 0}, &shape, NULL);
  FOR_EACH_SPAN(depth, job->k, MAX_DEPTH) {
    load_tile(LEFT, job->left, job->k, rows, depth);
    load_tile(RIGHT, job->right, job->n, depth, columns);
    multiply_tiles(OUTPUT, LEFT, RIGHT, rows, depth, columns, /*result_add=*/true);
  }
  store_tile(OUTPUT, job->output, job->n, rows, columns);
}

void matmul_contest(const void* args) {
  const Job* job = args;
  okk_initialize();
  // Each of these loops runs once if the output fits.
  FOR_EACH_SPAN(rows, job->m, MAX_ROWS) {
    FOR_EACH_SPAN(columns, job->n, MAX_COLUMNS) { stream_depth(job, rows, columns); }
  }
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(matmul_contest);
