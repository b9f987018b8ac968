// Tiles in the layout that okk_bdc_matmul takes. Each row is cut into channels of `width` columns,
// and channel c lies on NPU c. The tiles here have at most one channel on each NPU.

#ifndef MATRIX_LAYOUT_H
#define MATRIX_LAYOUT_H

#include "matmul.h"

enum { MAX_WIDTH = 128 };

typedef struct {
  local_addr_t address;
  int width;
} Buffer;

// What a row takes in each NPU.
INLINE int row_bytes(int width) { return round_up(width, ALIGNED_FLOATS) * FLOAT_BYTES; }

// Sophgo's manual allows no channel that is wider than its matrix.
INLINE int tile_width(Buffer buffer, Span columns) { return smaller(buffer.width, columns.size); }

INLINE void load_tile(Buffer to, global_addr_t matrix, int row_stride, Span rows, Span columns) {
  okk_gdma_32bit_matrix_S2L(to.address,
                            element_address(matrix, row_stride, rows.start, columns.start),
                            rows.size, columns.size, tile_width(to, columns), row_stride);
}

INLINE void store_tile(Buffer from, global_addr_t matrix, int row_stride, Span rows, Span columns) {
  okk_gdma_32bit_matrix_L2S(element_address(matrix, row_stride, rows.start, columns.start),
                            from.address, rows.size, columns.size, tile_width(from, columns),
                            row_stride);
}

// The output has the right tile's width.
INLINE void multiply_tiles(Buffer output, Buffer left, Buffer right, Span rows, Span depth,
                           Span columns, bool result_add) {
  okk_bdc_matmul(output.address, left.address, right.address, /*bias_addr=*/0, rows.size,
                 depth.size, columns.size, tile_width(left, depth), tile_width(right, columns),
                 /*using_bias=*/false, result_add);
}

#endif  // MATRIX_LAYOUT_H
