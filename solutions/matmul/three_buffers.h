// The simplest use of local memory: one buffer for each matrix. With 32 columns a channel, a row of
// up to 2048 columns takes 128 bytes in each NPU, so each buffer holds a fixed number of rows.

#ifndef THREE_BUFFERS_H
#define THREE_BUFFERS_H

#include "matrix_layout.h"

enum { MAX_ROWS = 1024, MAX_DEPTH = 2048, MAX_COLUMNS = 2048 };

static const Buffer LEFT = {0, ALIGNED_FLOATS};                 // MAX_ROWS rows.
static const Buffer RIGHT = {2 * BANK_BYTES, ALIGNED_FLOATS};   // MAX_DEPTH rows.
static const Buffer OUTPUT = {6 * BANK_BYTES, ALIGNED_FLOATS};  // MAX_ROWS rows.

// Multiplies LEFT by RIGHT and stores the result. If `depth` is not the first piece of K, the sums
// of the earlier pieces are fetched back and added to.
INLINE void multiply_and_store(const Job* job, Span rows, Span depth, Span columns) {
  const bool has_earlier_sums = depth.start > 0;
  if (has_earlier_sums) load_tile(OUTPUT, job->output, job->n, rows, columns);
  multiply_tiles(OUTPUT, LEFT, RIGHT, rows, depth, columns, has_earlier_sums);
  store_tile(OUTPUT, job->output, job->n, rows, columns);
}

#endif  // THREE_BUFFERS_H
