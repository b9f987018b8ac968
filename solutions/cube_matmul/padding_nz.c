// Padding to NZ: the vector cores turn an operand into the layout of L1, so the cube cores need no
// converting copy at all. In the workspace, `read` has a row for each strip of 16 columns.

#include "chunks.h"

enum { NARROW_COLUMNS = 48 };  // Up to here, rows are too short to read one by one.

static cube_address_t strip_address(const Operand* operand, const Block* block) {
  return address_of(&operand->read, block->column / 16, 16 * block->row);
}

static void copy_strips(const Operand* operand, unsigned int l1, const Block* block) {
  cube_gm_to_l1(l1, strip_address(operand, block), ceil_div(block->columns, 16), 32 * block->rows,
                2 * operand->read.stride, 32 * round_16(block->rows));
}

static void write_strips(const Operand* operand, const Block* chunk, unsigned int ub, int pitch) {
  hand_over(CUBE_VEC, CUBE_MTE3);
  cube_ub_to_gm(strip_address(operand, chunk), ub, ceil_div(chunk->columns, 16), 32 * chunk->rows,
                32 * pitch, 2 * operand->read.stride);
}

// Reads the rows, and gathers each strip with a copy.
static void convert_wide_chunk(const void* context, const Block* chunk, unsigned int ub) {
  const Operand* operand = context;
  const unsigned int strips = ub + UB_HALF / 2;
  const int stride = read_chunk(&operand->given, chunk, ub);
  hand_over(CUBE_MTE2, CUBE_VEC);
  for (int column = 0; column < chunk->columns; column += 16) {
    cube_vec_copy(strips + 2 * column * chunk->rows, ub + 2 * column, chunk->rows, 32, stride, 32);
  }
  write_strips(operand, chunk, strips, chunk->rows);
}

// Reads the chunk as one run, in which every group of 16 rows starts on a multiple of 32 bytes. A
// transposition gives each element of a group an aligned line, which holds it for all groups. Then
// any 16 lines can be transposed back, to become one row of a strip in every group.
static void convert_narrow_chunk(const void* context, const Block* chunk, unsigned int ub) {
  const Operand* operand = context;
  const int width = chunk->columns, groups = round_16(ceil_div(chunk->rows, 16));
  const unsigned int lines = ub + UB_HALF / 2;
  cube_gm_to_ub(ub, address_of(&operand->given, chunk->row, 0), 1, 2 * width * chunk->rows, 0, 0);
  hand_over(CUBE_MTE2, CUBE_VEC);
  cube_vec_transpose(lines, ub, groups, 16 * width, 32 * width, 2 * groups);
  for (int column = 0; column < width; column += 16) {
    for (int row = 0; row < 16; ++row) {
      cube_vec_transpose(ub + 32 * (column * groups + row),
                         lines + 2 * groups * (row * width + column), 16, groups, 2 * groups, 512);
    }
  }
  write_strips(operand, chunk, ub, 16 * groups);
}

static void convert_to_nz(const Operand* operand, const cube_core_t* core) {
  const Matrix* matrix = &operand->given;
  const int columns = min(matrix->columns, 256);
  const int rows = chunk_rows(matrix, columns, UB_HALF / 2, core);
  if (columns <= NARROW_COLUMNS && rows >= 256) {
    for_each_chunk(matrix, rows, columns, core, convert_narrow_chunk, operand);
  } else {
    for_each_chunk(matrix, rows, columns, core, convert_wide_chunk, operand);
  }
}

static void use_padding_nz(Plan* plan, Operand* operand) {
  const int strips = ceil_div(operand->given.columns, 16);
  const int size = 16 * round_16(operand->given.rows);
  operand->read = (Matrix){take_workspace(plan, strips, size), strips, size, size};
  operand->repack = convert_to_nz;
  operand->copy_in = copy_strips;
}

#ifndef TECHNIQUE_ONLY
void cube_matmul_contest(const void* args) {
  Plan plan = standard_plan(args, 2);
  if (converts_slowly(&plan.a.given)) use_padding_nz(&plan, &plan.a);
  if (converts_slowly(&plan.b.given)) use_padding_nz(&plan, &plan.b);
  launch(&plan);
}
OKKERNEL_FUNC_REGISTER(cube_matmul_contest);
#endif
