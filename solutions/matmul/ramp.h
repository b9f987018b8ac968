// Pieces that grow and shrink. The slower engine should never wait, but it must for the pipeline's
// first load, or for its last product and store. Small pieces shorten those waits, and large ones
// save commands. So a ramp starts small, grows as fast as the other engine can get ahead, and
// shrinks again towards the end:
//
//   GDMA   |0|1-|2----|3--------|
//   BDC      |0-|1----|2--------|3-------------|4----|5|
//
// Geometric growth is linear in what is done, so a piece's size needs no history.

#ifndef RAMP_H
#define RAMP_H

#include "convolution_tiles.h"

enum {
  LEAST_STEP = 6000,  // Cycles. The CPU cannot issue shorter steps in time.
  BALANCED_STEPS = 24,
};

// Cycles for a float in a row of whole bursts, for one in a ragged row, and for a vector's term.
#define FLOAT_CYCLES (1.25F / LANES)
#define RAGGED_FLOAT_CYCLES 0.087F
#define PRODUCT_CYCLES (1.03F / 2)

// Cycles for each row, column or term of the side that is cut.
typedef struct {
  float load, compute, store;
} Costs;

// A piece is at most `first + growth * done`, `last + shrinking * rest`, and `most`.
typedef struct {
  int total, first, last, most;
  float growth, shrinking;
} Ramp;

INLINE float float_cycles(int row_length) {
  return row_length % LANES ? RAGGED_FLOAT_CYCLES : FLOAT_CYCLES;
}

INLINE Ramp plan_ramp(int total, int most, Costs costs) {
  const float moving = costs.load + costs.store;
  const bool compute_bound = costs.compute > moving;
  const float slower = compute_bound ? costs.compute : moving;
  const float ratio = (compute_bound ? moving : costs.compute) / slower;
  // Where loads alone hide the products, any growth will do.
  const float growth = costs.compute > costs.load ? 0.8F * (1 / ratio - 1) : 2;
  // Each product must cover the store before it or, if the GDMA is slower, hide behind transfers.
  const float kept =
      compute_bound ? costs.store / slower : (costs.compute - costs.store) / costs.load;
  // Engines in balance leave no room for a ramp. Their pieces stay alike, and must be larger.
  const float balanced = ratio * ratio * ratio * ratio * total * (1.0F / BALANCED_STEPS);
  const float issued = LEAST_STEP / slower + 1;
  return (Ramp){total,  issued + balanced, issued / 2 + (kept > 0 ? kept * balanced : 0), most,
                growth, 1 - kept};
}

// The piece after `last`, which is empty at the end. `multiple` is a power of two.
INLINE Span next_piece(const Ramp* ramp, Span last, int multiple) {
  const int done = last.start + last.size, rest = ramp->total - done;
  int wish = ramp->first + (int)(ramp->growth * done);
  if (wish < rest) wish = smaller(wish, rest >> 1);  // It would leave a stub.
  wish = smaller(wish, ramp->last + (int)(ramp->shrinking * rest));
  const int size = larger((wish + multiple / 4) & -multiple, multiple);
  return (Span){done, smaller(rest - size <= ramp->last >> 1 ? rest : size, ramp->most)};
}

#endif  // RAMP_H
