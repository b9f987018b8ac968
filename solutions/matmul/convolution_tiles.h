// Chooses the convolution's tile for any shape, in closed form: planning runs on the slow CPU.
//
// The first load and the last store overlap nothing, which favours small steps. But the CPU needs
// time to issue a step, and every piece of K adds to the output once more. So a step gets a share
// of the job's time, that gives the tile's volume, and the volume is dealt to the three sides.

#ifndef CONVOLUTION_TILES_H
#define CONVOLUTION_TILES_H

#include "convolution.h"

enum {
  SHORTEST_STEP = 17000,  // Cycles.
  STEPS_IN_LONG_JOB = 35,
  FLOATS_PER_CYCLE = 12,
  MACS_PER_CYCLE = 2 * NPUS * LANES,
  // A side up to this long stays whole, so that the other input is loaded once.
  SHORT_SIDE = 512,
  DEEPEST_TILE = 2048,
};

// The CPU has an instruction to divide floats, but none for integers. Exact below 2^23.
INLINE int quotient(int dividend, int divisor) { return (float)dividend / divisor; }

// Cuts `total` into nearly equal pieces, because a short tail leaves one engine idle for a step.
// `multiple` is a power of two.
INLINE int piece_size(int total, float wish, int limit, int multiple) {
  const int most = wish < limit ? wish : limit;
  if (total <= most) return total;
  const int pieces = quotient(total - 1, larger(most & -multiple, multiple)) + 1;
  return round_up(quotient(total - 1, pieces) + 1, multiple);
}

INLINE float least_cycles(const Job* job) {
  const float m = job->m, k = job->k, n = job->n;
  const float moving = (m * k + k * n + m * n) / FLOATS_PER_CYCLE;
  const float computing = k * round_up(job->m, NPUS) * round_up(job->n, LANES) / MACS_PER_CYCLE;
  return moving > computing ? moving : computing;
}

// How many rows of `pitch` floats a half holds.
INLINE int rows_that_fit(int half, int pitch) { return quotient(half / FLOAT_BYTES, pitch) * NPUS; }

INLINE Tile choose_tile(const Job* job) {
  const int m = job->m, k = job->k, n = job->n;
  const float cycles = least_cycles(job);
  const float step = SHORTEST_STEP + cycles / STEPS_IN_LONG_JOB;
  const float volume = step / cycles * m * k * n;

  // First guesses. Many rows pay only where they share a large right tile, and a shallow tile is
  // slow only where the BDC has no time to spare.
  const int side = step / 128;
  const int shared_rows = smaller(smaller(8 * k, n), smaller(side, SHORT_SIDE));
  const int rows = m <= SHORT_SIDE ? m : round_up(shared_rows, NPUS);
  const int depth = smaller(k, m <= NPUS ? 128 : smaller(256 + side, 1024));

  Tile tile;
  const int widest = m <= NPUS ? OUTPUT_HALF / FLOAT_BYTES : MAX_IMAGE_WIDTH;
  tile.columns = n <= SHORT_SIDE ? n : piece_size(n, volume / (rows * depth), widest, LANES);
  const int pitch = image_pitch(tile.columns);
  const int deepest = smaller(rows_that_fit(RIGHT_HALF, pitch), DEEPEST_TILE);
  // K gets some slack, as it is the costliest side to cut.
  tile.depth = piece_size(k, 1.4F * volume / (rows * tile.columns), deepest, LANES);
  if (m <= SHORT_SIDE) {
    tile.rows = m;
  } else {
    const int fitting = rows_that_fit(OUTPUT_HALF, larger(pitch, weights_pitch(tile.depth)));
    tile.rows =
        piece_size(m, volume / (tile.depth * tile.columns), smaller(fitting, MAX_CHANNELS), NPUS);
  }
  return tile;
}

#endif  // CONVOLUTION_TILES_H
