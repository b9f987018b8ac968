// One level of Strassen's algorithm, in Winograd's form: with each matrix cut into quarters, seven
// products and a few sums do the work of eight products.
//
//   S = A21 + A22    S' = S - A11    U = A11 B11 + S' T'
//   T = B12 - B11    T' = B22 - T    V = U + (A11 - A21) (B22 - B12)
//
//   C11 = A11 B11 + A12 B21          C12 = U + S T + (A12 - S') B22
//   C21 = V + A22 (B21 - T')         C22 = V + S T
//
// The products run in an order that needs the quarters one after another and finishes the output's
// early, so nearly all transfers overlap them. Terms cancel, which adds rounding error. In sums
// this long, the strict rule has room for it.

#ifndef STRASSEN_H
#define STRASSEN_H

#include "convolution_tiles.h"

// A quarter takes half a bank. No product has both factors in one bank.
enum { QUARTER = BANK_BYTES / 2, LONGEST_BLOCK = 1024 };
enum {
  A11 = 0 * QUARTER,
  LEFT_SUM = 1 * QUARTER,
  A12 = 2 * QUARTER,
  A21 = 4 * QUARTER,
  A22 = 5 * QUARTER,
  B11 = 6 * QUARTER,
  RIGHT_SUM = 7 * QUARTER,
  B21 = 8 * QUARTER,
  C22 = 9 * QUARTER,
  B12 = 10 * QUARTER,
  B22 = 11 * QUARTER,
  C21 = 12 * QUARTER,  // U and V on the way.
  C11 = 14 * QUARTER,
  C12 = 15 * QUARTER,
};

// Quarters must be alike, fill the NPUs and lanes, and take longer to multiply than to move.
INLINE bool suits_strassen(const Job* job) {
  return job->m >= LONGEST_BLOCK && job->n >= LONGEST_BLOCK && job->k >= 512 &&
         job->k <= 2 * LONGEST_BLOCK && job->m % (2 * NPUS) == 0 && job->n % (2 * LANES) == 0 &&
         job->k % (2 * LANES) == 0;
}

// One matrix's part in a block of the output.
typedef struct {
  global_addr_t corner;
  dim4 quarter, global_stride, local_stride;
} Quarters;

INLINE Quarters quarters_of(global_addr_t matrix, int row_stride, Span rows, Span columns) {
  const int height = rows.size >> 1, width = columns.size >> 1;
  return (Quarters){element_address(matrix, row_stride, rows.start, columns.start),
                    {1, height, 1, width},
                    {0, row_stride, 0, 1},
                    {0, image_pitch(width), 0, 1}};
}

INLINE global_addr_t place_in(const Quarters* matrix, int row, int column) {
  return element_address(matrix->corner, matrix->global_stride.c, row, column);
}

// Of a row that lies on NPU 0, from the start of its quarter.
INLINE int row_offset(const Quarters* matrix, unsigned row) {
  return row / NPUS * matrix->local_stride.c * FLOAT_BYTES;
}

static void load_quarter(local_addr_t to, const Quarters* matrix, int down, int across) {
  okk_gdma_32bit_cpy_S2L(to, place_in(matrix, down * matrix->quarter.c, across * matrix->quarter.w),
                         &matrix->quarter, NULL, &matrix->global_stride);
}

static void store_quarter(local_addr_t from, const Quarters* c, int down, int across, Span rows) {
  okk_gdma_32bit_cpy_L2S(place_in(c, down * c->quarter.c + rows.start, across * c->quarter.w),
                         from + row_offset(c, rows.start), &(dim4){1, rows.size, 1, c->quarter.w},
                         &c->global_stride, NULL);
}

INLINE void add_quarters(local_addr_t to, local_addr_t x, local_addr_t y, const Quarters* like) {
  okk_bdc_add(to, x, y, &like->quarter, NULL, NULL, NULL);
}

INLINE void subtract_quarters(local_addr_t to, local_addr_t x, local_addr_t y,
                              const Quarters* like) {
  okk_bdc_sub(to, x, y, &like->quarter, NULL, NULL, NULL);
}

// Some rows and terms of the product of two quarters.
static void multiply_quarters(const Quarters* a, const Quarters* b, local_addr_t to,
                              local_addr_t left, local_addr_t right, Span rows, Span depth,
                              bool result_add) {
  multiply_aligned(to + row_offset(b, rows.start),
                   left + row_offset(a, rows.start) + depth.start * FLOAT_BYTES,
                   right + row_offset(b, depth.start), (Tile){rows.size, depth.size, b->quarter.w},
                   a->local_stride.c, result_add);
}

INLINE void load_first_terms(const Quarters* a, const Quarters* b, Span depth) {
  okk_gdma_32bit_cpy_S2L(A11 + depth.start * FLOAT_BYTES, place_in(a, 0, depth.start),
                         &(dim4){1, a->quarter.c, 1, depth.size}, &a->local_stride,
                         &a->global_stride);
  okk_gdma_32bit_cpy_S2L(B11 + row_offset(b, depth.start), place_in(b, depth.start, 0),
                         &(dim4){1, depth.size, 1, b->quarter.w}, NULL, &b->global_stride);
}

// A11 B11 in growing slices, so that the BDC starts early. A12 and B21 arrive during the last.
INLINE void multiply_first_quarters(const Quarters* a, const Quarters* b) {
  const int terms = a->quarter.w;
  Span depth = {0, 2 * NPUS};
  load_first_terms(a, b, depth);
  while (depth.size > 0) {
    const int done = depth.start + depth.size;
    const Span next = {done, smaller(done, terms - done)};
    okk_parallel_start();
    multiply_quarters(a, b, C21, A11, B11, (Span){0, a->quarter.c}, depth, depth.start > 0);
    if (next.size > 0) {
      load_first_terms(a, b, next);
    } else {
      load_quarter(A12, a, 0, 1);
      load_quarter(B21, b, 1, 0);
    }
    okk_parallel_end();
    depth = next;
  }
}

static void multiply_block(const Job* job, Span block_rows, Span block_columns) {
  const Quarters a = quarters_of(job->left, job->k, block_rows, (Span){0, job->k});
  const Quarters b = quarters_of(job->right, job->n, (Span){0, job->k}, block_columns);
  multiply_first_quarters(&a, &b);
  const Quarters c = quarters_of(job->output, job->n, block_rows, block_columns);
  const Span rows = {0, a.quarter.c}, depth = {0, a.quarter.w};

  okk_parallel_start();
  multiply_quarters(&a, &b, C11, A12, B21, rows, depth, false);
  load_quarter(A21, &a, 1, 0);
  load_quarter(A22, &a, 1, 1);
  load_quarter(B12, &b, 0, 1);
  add_quarters(C11, C11, C21, &c);
  okk_parallel_end();

  okk_parallel_start();
  add_quarters(LEFT_SUM, A21, A22, &a);
  subtract_quarters(RIGHT_SUM, B12, B11, &b);
  multiply_quarters(&a, &b, C22, LEFT_SUM, RIGHT_SUM, rows, depth, false);
  load_quarter(B22, &b, 1, 1);
  store_quarter(C11, &c, 0, 0, rows);
  okk_parallel_end();

  subtract_quarters(LEFT_SUM, LEFT_SUM, A11, &a);
  subtract_quarters(RIGHT_SUM, B22, RIGHT_SUM, &b);
  multiply_quarters(&a, &b, C21, LEFT_SUM, RIGHT_SUM, rows, depth, true);
  add_quarters(C12, C21, C22, &c);
  subtract_quarters(LEFT_SUM, A12, LEFT_SUM, &a);
  multiply_quarters(&a, &b, C12, LEFT_SUM, B22, rows, depth, true);

  okk_parallel_start();
  store_quarter(C12, &c, 0, 1, rows);
  subtract_quarters(LEFT_SUM, A11, A21, &a);
  subtract_quarters(B11, B22, B12, &b);
  multiply_quarters(&a, &b, C21, LEFT_SUM, B11, rows, depth, true);
  add_quarters(C22, C22, C21, &c);
  subtract_quarters(RIGHT_SUM, B21, RIGHT_SUM, &b);
  okk_parallel_end();

  // The last product in shrinking pieces, so that the last store is short.
  for (Span done = {0, 0}; done.start < rows.size;) {
    const int start = done.start + done.size;
    const Span piece = {start, round_up((rows.size - start) * 5 >> 3, NPUS)};
    okk_parallel_start();
    store_quarter(start == 0 ? C22 : C21, &c, 1, start == 0, start == 0 ? rows : done);
    if (piece.size > 0) multiply_quarters(&a, &b, C21, A22, RIGHT_SUM, piece, depth, true);
    okk_parallel_end();
    done = piece;
  }
}

static void multiply_by_strassen(const Job* job) {
  const int height = piece_size(job->m, LONGEST_BLOCK, LONGEST_BLOCK, 2 * NPUS);
  const int width = piece_size(job->n, LONGEST_BLOCK, LONGEST_BLOCK, 2 * LANES);
  FOR_EACH_SPAN(rows, job->m, height) {
    FOR_EACH_SPAN(columns, job->n, width) multiply_block(job, rows, columns);
  }
}

#endif  // STRASSEN_H
