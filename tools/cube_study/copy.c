// The access patterns of Huawei's data_copy sample: all cores read the matrix A in tiles of ROWS x
// COLUMNS, to L1 or to UB, and do nothing with them.

#include "skeleton.h"

enum { ONCE, FOUR_TIMES, FOUR_TIMES_A_QUARTER, ALL_IN_STEP, ALL_STAGGERED };

#ifndef PATTERN
#define PATTERN ONCE
#define TO_L1 1
#define ROWS 64
#define COLUMNS 256
#endif

static void read_band(const Matrix* a, int top, int height, int left, int right) {
  for (int row = top; row < top + height; row += ROWS) {
    for (int column = left; column < right; column += COLUMNS) {
      const cube_address_t from = address_of(a, row, column);
      const int columns = min(COLUMNS, right - column);
      if (TO_L1) {
        cube_gm_to_l1_nd2nz(0, from, ROWS, columns, a->stride, ROWS);
      } else {
        cube_gm_to_ub(0, from, ROWS, 2 * columns, 2 * a->stride, 2 * COLUMNS);
      }
    }
  }
}

static void read_matrix(const cube_core_t* core) {
  const Matrix* a = (const Matrix*)core->argument;
  const int height = a->rows / core->count;
  if (PATTERN == ALL_IN_STEP || PATTERN == ALL_STAGGERED) {
    const int first = PATTERN == ALL_STAGGERED ? core->id : 0;
    for (int band = first; band < first + core->count; ++band) {
      read_band(a, band % core->count * height, height, 0, a->columns);
    }
    return;
  }
  const int width = PATTERN == FOUR_TIMES_A_QUARTER ? a->columns / 4 : a->columns;
  const int passes = PATTERN == FOUR_TIMES || PATTERN == FOUR_TIMES_A_QUARTER ? 4 : 1;
  for (int left = 0; left < a->columns; left += width) {
    for (int pass = 0; pass < passes; ++pass) {
      read_band(a, core->id * height, height, left, left + width);
    }
  }
}

void cube_matmul_contest(const void* args) {
  const Matrix a = standard_plan(args, 1).a.given;
  cube_launch(TO_L1 ? read_matrix : NULL, TO_L1 ? NULL : read_matrix, cube_property(CUBE_CORES), 0,
              &a, sizeof a);
}
OKKERNEL_FUNC_REGISTER(cube_matmul_contest);
