// Small reads: three cases in which a plain copy, or another view of the matrix, beats the
// converting copy, which has a high least cost for each command and for each row.

#include "skeleton.h"

enum { FEW_ROWS = 4 };

// Few rows: a plain copy of each row, which deals its 32-byte pieces out to the strips.
static void copy_row_by_row(const Operand* operand, unsigned int l1, const Block* block) {
  const int strip_bytes = 32 * round_16(block->rows);
  const int strips = block->columns / 16, rest = block->columns % 16;
  for (int row = 0; row < block->rows; ++row, l1 += 32) {
    const cube_address_t from = address_of(&operand->read, block->row + row, block->column);
    if (strips > 0) cube_gm_to_l1(l1, from, strips, 32, 32, strip_bytes);
    if (rest > 0) cube_gm_to_l1(l1 + strips * strip_bytes, from + 32 * strips, 1, 2 * rest, 0, 0);
  }
}

// Exactly 16 columns: the matrix is a single strip, so ND and NZ are the same.
static void copy_flat(const Operand* operand, unsigned int l1, const Block* block) {
  cube_gm_to_l1(l1, address_of(&operand->read, block->row, 0), 1, 32 * block->rows, 0, 0);
}

static void use_small_reads(Operand* operand) {
  // A single column lies in memory just as a single row does, and reads far faster as one.
  if (operand->given.columns == 1) {
    const int length = operand->given.rows;
    operand->given = operand->read = (Matrix){operand->given.address, 1, length, length};
    operand->k_in_rows = !operand->k_in_rows;
  }
  if (operand->given.rows <= FEW_ROWS) operand->copy_in = copy_row_by_row;
  if (operand->given.columns == 16) operand->copy_in = copy_flat;
}

#ifndef TECHNIQUE_ONLY
void cube_matmul_contest(const void* args) {
  Plan plan = standard_plan(args, 2);
  use_small_reads(&plan.a);
  use_small_reads(&plan.b);
  launch(&plan);
}
OKKERNEL_FUNC_REGISTER(cube_matmul_contest);
#endif
