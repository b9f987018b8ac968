// A correct but slow start: one core multiplies 16x16 squares, one command at a time.

#include "cube.h"

typedef struct {
  int m, k, n;
  int a_column_major, b_column_major;
  cube_address_t c, a, b;
} __attribute__((packed)) Arguments;

static int up_to_16(int size) { return size < 16 ? size : 16; }

// Makes `to` wait for all that `from` was given so far.
static void hand_over(cube_pipe_t from, cube_pipe_t to) {
  cube_set_flag(from, to, 0);
  cube_wait_flag(from, to, 0);
}

// Loads the square that starts at (row, column) of a matrix as it lies in memory.
static void load(unsigned int l1, cube_address_t matrix, int rows, int columns, int row,
                 int column) {
  cube_gm_to_l1_nd2nz(l1, matrix + 2 * ((cube_address_t)row * columns + column),
                      up_to_16(rows - row), up_to_16(columns - column), columns, 16);
}

static void multiply_square(const Arguments* p, int row, int column) {
  const int m = up_to_16(p->m - row), n = up_to_16(p->n - column);
  for (int k = 0; k < p->k; k += 16) {
    const int depth = up_to_16(p->k - k);
    p->a_column_major ? load(0, p->a, p->k, p->m, k, row) : load(0, p->a, p->m, p->k, row, k);
    p->b_column_major ? load(512, p->b, p->n, p->k, column, k)
                      : load(512, p->b, p->k, p->n, k, column);
    hand_over(CUBE_MTE2, CUBE_MTE1);
    cube_l1_to_l0a(0, 0, m, depth, 16, p->a_column_major);
    cube_l1_to_l0b(0, 512, depth, n, 16, p->b_column_major);
    hand_over(CUBE_MTE1, CUBE_MAC);
    cube_mmad(0, 0, 0, m, depth, n, k > 0);
    hand_over(CUBE_MAC, CUBE_MTE2);
  }
  hand_over(CUBE_MAC, CUBE_FIXPIPE);
  cube_fixpipe(p->c + 2 * ((cube_address_t)row * p->n + column), 0, m, n, p->n, CUBE_FP16);
  hand_over(CUBE_FIXPIPE, CUBE_MAC);
}

static void on_cube_core(const cube_core_t* core) {
  const Arguments* p = (const Arguments*)core->argument;
  for (int row = 0; row < p->m; row += 16) {
    for (int column = 0; column < p->n; column += 16) multiply_square(p, row, column);
  }
}

void cube_matmul_contest(const void* args) {
  cube_launch(on_cube_core, NULL, 1, 0, args, sizeof(Arguments));
}
OKKERNEL_FUNC_REGISTER(cube_matmul_contest);
