// Column split: the left matrix stays in local memory while the columns of the right one stream
// past. It suits a small left matrix and a wide right one.

#include "three_buffers.h"

static void stream_columns(const Job* job, Span rows, Span depth) {
  load_tile(LEFT, job->left, job->k, rows, depth);
  FOR_EACH_SPAN(columns, job->n, MAX_COLUMNS) {
    load_tile(RIGHT, job->right, job->n, depth, columns);
    multiply_and_store(job, rows, depth, columns);
  }
}

void matmul_contest(const void* args) {
  const Job* job = args;
  okk_initialize();
  // Each of these loops runs once if the left matrix fits.
  FOR_EACH_SPAN(rows, job->m, MAX_ROWS) {
    FOR_EACH_SPAN(depth, job->k, MAX_DEPTH) { stream_columns(job, rows, depth); }
  }
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(matmul_contest);
