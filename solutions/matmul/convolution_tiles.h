// Chooses the convolution's tile for any shape, in closed form: planning runs on the slow CPU.
//
// The first load and the last store overlap nothing, which favours small tiles. But the CPU needs
// about 10,000 cycles to issue a step, and small tiles of matrices that do not stay in local memory
// are loaded many times. So the tile is sized for a number of cycles a step that grows with the
// job.

#ifndef CONVOLUTION_TILES_H
#define CONVOLUTION_TILES_H

#include "convolution.h"

#ifndef STEP_FLOATS
#define STEP_FLOATS 160000
#endif

// Floating point, because the CPU divides only those in one instruction.
INLINE int multiple_below(float limit, int multiple) {
  return larger((int)limit & -multiple, multiple);
}

// How many rows of `pitch` floats fit in a half.
INLINE int rows_that_fit(int half, int pitch) {
  return (int)((float)(half / FLOAT_BYTES) / pitch) * NPUS;
}

INLINE Tile choose_tile(const Job* job) {
  const int m = job->m, k = job->k, n = job->n;
  const float macs = (float)m * k * n;
  const int side = macs > 16e9F ? 1024 : macs > 2e9F ? 512 : 256;
  Tile tile = {m < 2 * side ? smaller(m, 1024) : side, k, n};
  const float floats = STEP_FLOATS * (side / 256) * (side / 256);
  const int wide = tile.rows <= 128 ? 1024 : side;
  tile.columns = n < 2 * wide ? smaller(n, 1024) : wide;
  tile.depth = smaller(k, smaller(multiple_below(floats / (tile.rows + tile.columns), NPUS), 1024));
  return tile;
}

#endif  // CONVOLUTION_TILES_H
