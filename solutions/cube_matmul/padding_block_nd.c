// Padding in ND blocks: the vector cores store each block that a step loads as a small dense matrix
// of its own. Its stride is then short and aligned, however long or odd that of the operand was.

#include "chunks.h"

// Of a row that starts at the left edge of a block.
static cube_address_t packed_address(const Operand* operand, int row, int column) {
  return address_of(&operand->read, column / operand->block_columns * operand->given.rows + row, 0);
}

static void pack_chunk(const void* context, const Block* chunk, unsigned int ub) {
  const Operand* operand = context;
  copy_chunk(&operand->given, chunk, ub, packed_address(operand, chunk->row, chunk->column),
             operand->read.stride);
}

static void pack_blocks(const Operand* operand, const cube_core_t* core) {
  const int columns = operand->block_columns;
  for_each_chunk(&operand->given, chunk_rows(&operand->given, columns, UB_HALF, core), columns,
                 core, pack_chunk, operand);
}

// Reads whole rows even of a block at the right edge, so that no gaps lie between them.
static void copy_packed_block(const Operand* operand, unsigned int l1, const Block* block) {
  cube_gm_to_l1_nd2nz(l1, packed_address(operand, block->row, block->column), block->rows,
                      operand->block_columns, operand->read.stride, round_16(block->rows));
}

// The blocks lie one below the other, column after column.
static void use_padding_block_nd(Plan* plan, Operand* operand) {
  const int columns = operand->block_columns;
  const int rows = operand->given.rows * ceil_div(operand->given.columns, columns);
  operand->read = (Matrix){take_workspace(plan, rows, columns), rows, columns, columns};
  operand->repack = pack_blocks;
  operand->copy_in = copy_packed_block;
}

#ifndef TECHNIQUE_ONLY
void cube_matmul_contest(const void* args) {
  Plan plan = standard_plan(args, 2);
  if (converts_slowly(&plan.a.given)) use_padding_block_nd(&plan, &plan.a);
  if (converts_slowly(&plan.b.given)) use_padding_block_nd(&plan, &plan.b);
  launch(&plan);
}
OKKERNEL_FUNC_REGISTER(cube_matmul_contest);
#endif
