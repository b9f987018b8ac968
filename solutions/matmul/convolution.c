// Matmul as a 1x1 convolution (convolution.h), with one tile size for every shape. To find the best
// one for a case, sweep the macros with `grader tune`. Each may be 1 to 1024.

#include "convolution.h"

#ifndef TILE_ROWS
#define TILE_ROWS 1024
#endif
#ifndef TILE_DEPTH
#define TILE_DEPTH 1024
#endif
#ifndef TILE_COLUMNS
#define TILE_COLUMNS 1024
#endif

void matmul_contest(const void* args) {
  okk_initialize();
  multiply_by_convolution(args, (Tile){TILE_ROWS, TILE_DEPTH, TILE_COLUMNS});
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(matmul_contest);
