// The loop of the vector cores: they take the chunks of a matrix in turn, and each core alternates
// between two halves of its UB, so that it reads one chunk while it writes the one before.

#ifndef CHUNKS_H
#define CHUNKS_H

#include "skeleton.h"

enum { UB_HALF = 96 * 1024 };

// Starts on MTE2 and ends on MTE3, and stays inside the half that starts at `ub`.
typedef void (*ChunkMover)(const void* context, const Block* chunk, unsigned int ub);

static void for_each_chunk(const Matrix* matrix, int rows, int columns, const cube_core_t* core,
                           ChunkMover move, const void* context) {
  const int across = ceil_div(matrix->columns, columns);
  const int count = ceil_div(matrix->rows, rows) * across;
  int half = 0;
  cube_set_flag(CUBE_MTE3, CUBE_MTE2, 0);
  cube_set_flag(CUBE_MTE3, CUBE_MTE2, 1);
  for (int index = core->id; index < count; index += core->count, half ^= 1) {
    const Block chunk = block_at(matrix, rows, columns, index / across, index % across);
    cube_wait_flag(CUBE_MTE3, CUBE_MTE2, half);
    move(context, &chunk, half * UB_HALF);
    cube_set_flag(CUBE_MTE3, CUBE_MTE2, half);
  }
  cube_wait_flag(CUBE_MTE3, CUBE_MTE2, 0);
  cube_wait_flag(CUBE_MTE3, CUBE_MTE2, 1);
}

// A power of two from 16: as many rows as fill `bytes`, but few enough to give each core chunks.
static inline int chunk_rows(const Matrix* matrix, int columns, int bytes,
                             const cube_core_t* core) {
  const int rows_for_each = matrix->rows * ceil_div(matrix->columns, columns) / core->count;
  int rows = 16;
  while (4 * rows * round_16(columns) <= bytes && 4 * rows <= rows_for_each) rows *= 2;
  return rows;
}

// Returns the stride of the chunk in UB, in bytes.
static inline int read_chunk(const Matrix* matrix, const Block* chunk, unsigned int ub) {
  const int stride = 2 * round_16(chunk->columns);
  cube_gm_to_ub(ub, address_of(matrix, chunk->row, chunk->column), chunk->rows, 2 * chunk->columns,
                2 * matrix->stride, stride);
  return stride;
}

// `to_stride` is in elements.
static inline void copy_chunk(const Matrix* from, const Block* chunk, unsigned int ub,
                              cube_address_t to, int to_stride) {
  const int stride = read_chunk(from, chunk, ub);
  hand_over(CUBE_MTE2, CUBE_MTE3);
  cube_ub_to_gm(to, ub, chunk->rows, 2 * chunk->columns, stride, 2 * to_stride);
}

static inline void copy_chunk_across(const void* context, const Block* chunk, unsigned int ub) {
  const Matrix* pair = context;
  copy_chunk(&pair[0], chunk, ub, address_of(&pair[1], chunk->row, chunk->column), pair[1].stride);
}

// Copies a matrix to one of the same size with another stride.
static inline void copy_matrix(const Matrix* from, const Matrix* to, const cube_core_t* core) {
  const Matrix pair[2] = {*from, *to};
  const int columns = min(from->columns, 1024);
  for_each_chunk(from, chunk_rows(from, columns, UB_HALF, core), columns, core, copy_chunk_across,
                 pair);
}

// Room in the workspace for a matrix whose rows all start on a multiple of 512 bytes.
static inline Matrix padded_copy(Plan* plan, const Matrix* matrix) {
  const int stride = round_up(matrix->columns, 256);
  return (Matrix){take_workspace(plan, matrix->rows, stride), matrix->rows, matrix->columns,
                  stride};
}

static inline bool is_misaligned(const Matrix* matrix) { return matrix->stride % 256 != 0; }

// The converting copy is slow on misaligned rows, and cannot take a long stride at all.
static inline bool converts_slowly(const Matrix* matrix) {
  return is_misaligned(matrix) || matrix->stride >= 65536;
}

#endif  // CHUNKS_H
