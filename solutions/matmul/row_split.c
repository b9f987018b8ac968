// Row split: the right matrix stays in local memory while the rows of the left one stream past.
// It suits a tall left matrix and a small right one.

#include "three_buffers.h"

static void stream_rows(const Job* job, Span depth, Span columns) {
  load_tile(RIGHT, job->right, job->n, depth, columns);
  FOR_EACH_SPAN(rows, job->m, MAX_ROWS) {
    load_tile(LEFT, job->left, job->k, rows, depth);
    multiply_and_store(job, rows, depth, columns);
  }
}

void matmul_contest(const void* args) {
  const Job* job = args;
  okk_initialize();
  // Each of these loops runs once if the right matrix fits.
  FOR_EACH_SPAN(columns, job->n, MAX_COLUMNS) {
    FOR_EACH_SPAN(depth, job->k, MAX_DEPTH) { stream_rows(job, depth, columns); }
  }
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(matmul_contest);
