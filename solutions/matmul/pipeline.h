// A software pipeline over tiles of M, N and K, with K innermost. While the BDC computes one step,
// the GDMA stores the output of the step before and loads the inputs of the step after:
//
//   GDMA   load 0 | load 1    | store 0, load 2 | store 1   | store 2
//   BDC           | compute 0 | compute 1       | compute 2 |
//
// Each matrix has two halves in separate banks, and the engines work in opposite halves. A kernel
// supplies the three stages, and so the layout of a tile.

#ifndef PIPELINE_H
#define PIPELINE_H

#include "matmul.h"

enum {
  RIGHT_START = 0,
  RIGHT_HALF = 2 * BANK_BYTES,
  LEFT_START = 4 * BANK_BYTES,
  LEFT_HALF = BANK_BYTES,
  OUTPUT_START = 6 * BANK_BYTES,
  OUTPUT_HALF = BANK_BYTES,
};

typedef struct {
  int rows, depth, columns;
} Tile;

typedef struct {
  Tile tile;
  int left_bytes, right_bytes;  // Of a tile in each NPU: multiples of 128 that fit in a half.
  int width;                    // For stages that use the matrix layout.
} Plan;

typedef struct {
  Span rows, depth, columns;
  local_addr_t left, right, output;
} Step;

typedef void Stage(const Job* job, const Plan* plan, const Step* step);

// Marks a parameter that a stage does not need. The vendor's kit refuses unmarked ones.
#define UNUSED __attribute__((unused))

// The places for one input's tiles, taken from its two halves in turn. A pass is a series of tiles
// that may be needed again, and is not loaded again if all of it is still there.
typedef struct {
  local_addr_t tile, pass_start;
  bool pass_fits, needs_load;
} Ring;

INLINE void advance(Ring* ring, unsigned half, int tile_bytes, bool starts_pass, bool repeats) {
  if (starts_pass && repeats && ring->pass_fits) {
    ring->tile = ring->pass_start;
    ring->needs_load = false;
    return;
  }
  ring->tile ^= half;
  if (!(ring->tile & half)) {
    const unsigned offset = ring->tile % half;
    ring->tile += offset + 2 * tile_bytes <= half ? (unsigned)tile_bytes : -offset;
  }
  if (starts_pass) {
    *ring = (Ring){ring->tile, ring->tile, .pass_fits = true, .needs_load = true};
  } else if (ring->tile == ring->pass_start) {
    ring->pass_fits = false;
  }
}

INLINE void run_pipeline(const Job* job, const Plan* plan, Stage* load_left, Stage* load_right,
                         Stage* compute, Stage* store) {
  Ring left = {.tile = LEFT_START};
  Ring right = {.tile = RIGHT_START};
  local_addr_t output = OUTPUT_START;
  Step steps[3];
  Step* loading = steps;
  const Step* computing = NULL;
  const Step* storing = NULL;
  FOR_EACH_SPAN(rows, job->m, plan->tile.rows) {
    FOR_EACH_SPAN(columns, job->n, plan->tile.columns) {
      output ^= OUTPUT_HALF;
      FOR_EACH_SPAN(depth, job->k, plan->tile.depth) {
        okk_parallel_start();
        if (storing) store(job, plan, storing);
        const bool starts_sum = depth.start == 0;
        advance(&left, LEFT_HALF, plan->left_bytes, starts_sum, columns.start > 0);
        advance(&right, RIGHT_HALF, plan->right_bytes, starts_sum && columns.start == 0,
                rows.start > 0);
        *loading = (Step){rows, depth, columns, left.tile, right.tile, output};
        if (right.needs_load) load_right(job, plan, loading);
        // An engine queues few commands, so the CPU turns to the other before it would wait.
        if (computing) compute(job, plan, computing);
        if (left.needs_load) load_left(job, plan, loading);
        okk_parallel_end();
        storing = starts_sum ? computing : NULL;
        computing = loading;
        loading = loading == steps + 2 ? steps : loading + 1;
      }
    }
  }
  okk_parallel_start();
  if (storing) store(job, plan, storing);
  compute(job, plan, computing);
  okk_parallel_end();
  store(job, plan, computing);
}

#endif  // PIPELINE_H
