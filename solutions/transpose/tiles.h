// Transposes tiles inside the NPUs. The GDMA loads a tile's rows as they lie in the input, the BDC
// copies it with its two strides exchanged, and the GDMA stores rows as they lie in the output. So
// both transfers move whole bursts. The BDC gathers single floats, but on 64 NPUs at once.

#pragma once

#include "okk_axis.h"

// A side of the tensor, and how many floats a step along it moves in the input and in the output.
typedef struct {
  int size, from, to;
} Side;

// A batch of matrices. `across` has the stride 1 in the input, and `down` in the output.
typedef struct {
  global_addr_t from, to;
  Side down, across;
  Side channels;  // Goes over the NPUs.
  Side inner, outer;
} Matrices;

// Steps take the halves of local memory in turn. Each half holds tiles and their transposes.
enum { kHalfBytes = kNpuBytes / 2, kTransposed = kHalfBytes / 2 };
enum { kTileFloats = kTransposed / kFloatBytes, kBurstFloats = 16, kLongRow = 256 };

// A smaller job is over before the CPU has issued a second step.
enum { kPipelinedFloats = 128 * 1024 };

typedef struct {
  int channels, rows, columns;
} Extent;

typedef struct {
  global_addr_t from, to;
  Extent size;
  local_addr_t half;
} Step;

// How the GDMA sees tiles of `rows` x `width` that are dense in local memory.
typedef struct {
  dim4 shape, local, global;
} Transfer;

INLINE Transfer transfer(int channels, int channel_stride, int rows, int row_stride, int width) {
  const int slot = aligned(rows * width);
  // Where tiles lie side by side, a row of all of them goes at a time, so that DDR sees no jumps.
  if (channel_stride == width) {
    return (Transfer){{rows, channels, 1, width}, {width, slot, 0, 1}, {row_stride, width, 0, 1}};
  }
  return (Transfer){
      {1, channels, rows, width}, {0, slot, width, 1}, {0, channel_stride, row_stride, 1}};
}

INLINE void load_tiles(const Matrices* job, const Step* step) {
  const Extent size = step->size;
  const Transfer t =
      transfer(size.channels, job->channels.from, size.rows, job->down.from, size.columns);
  okk_gdma_32bit_cpy_S2L(step->half, step->from, &t.shape, &t.local, &t.global);
}

INLINE void store_tiles(const Matrices* job, const Step* step) {
  const Extent size = step->size;
  const Transfer t =
      transfer(size.channels, job->channels.to, size.columns, job->across.to, size.rows);
  okk_gdma_32bit_cpy_L2S(step->to, step->half + kTransposed, &t.shape, &t.global, &t.local);
}

// The lanes run along the longer side. A shift by zero copies every bit, with both tensors'
// strides.
INLINE void transpose_tiles(const Step* step) {
  const Extent size = step->size;
  const int shorter = min(size.rows, size.columns), longer = max(size.rows, size.columns);
  const dim4 shape = {1, size.channels, shorter, longer};
  const dim4 dense = {0, aligned(shorter * longer), longer, 1}, strided = {0, dense.c, 1, shorter};
  const bool wide = size.columns > size.rows;
  okk_bdc_32bit_logical_shift_C(step->half + kTransposed, step->half, 0, &shape,
                                wide ? &strided : &dense, wide ? &dense : &strided);
}

// Rows should be long on both sides, and whole where they can be.
INLINE Extent largest_step(const Matrices* job) {
  Extent step = {job->channels.size, job->down.size, job->across.size};
  if (step.rows * step.columns > kTileFloats) {
    step.columns = min(step.columns, max(kLongRow, divide(kTileFloats, step.rows) & -kBurstFloats));
    if (step.rows * step.columns > kTileFloats)
      step.rows = divide(kTileFloats, step.columns) & -kBurstFloats;
  }
  const int tile = aligned(step.rows * step.columns);
  if (step.channels * tile <= kPipelinedFloats && step.channels <= kMaxChannels) return step;
  // Several steps, so that transfers hide the BDC's work.
  const int slots = min(divide(kTileFloats, tile), (per_npu(step.channels) + 1) >> 1);
  if (step.channels <= kNpus && step.rows == job->down.size && step.rows >= kLongRow / 2) {
    step.rows = ((step.rows >> 2) + kBurstFloats - 1) & -kBurstFloats;
  }
  step.channels = min(slots * kNpus, kMaxChannels);
  return step;
}

typedef struct {
  int channel, row, column, inner, outer;
} Place;

INLINE Step step_at(const Matrices* job, const Extent* most, const Place* at, local_addr_t half) {
  const int from = at->channel * job->channels.from + at->row * job->down.from + at->column +
                   at->inner * job->inner.from + at->outer * job->outer.from;
  const int to = at->channel * job->channels.to + at->row + at->column * job->across.to +
                 at->inner * job->inner.to + at->outer * job->outer.to;
  return (Step){element_at(job->from, from),
                element_at(job->to, to),
                {min(most->channels, job->channels.size - at->channel),
                 min(most->rows, job->down.size - at->row),
                 min(most->columns, job->across.size - at->column)},
                half};
}

static void transpose_in_tiles(const Matrices* job) {
  const Extent most = largest_step(job);
  Place at = {0, 0, 0, 0, 0};
  Step steps[2];
  Step *current = &steps[0], *other = &steps[1];
  *current = step_at(job, &most, &at, 0);
  load_tiles(job, current);
  for (bool first = true, more = true; more; first = false) {
    okk_parallel_start();
    if (!first) store_tiles(job, other);
    transpose_tiles(current);
    more = advance(&at.channel, most.channels, job->channels.size) ||
           advance(&at.column, most.columns, job->across.size) ||
           advance(&at.row, most.rows, job->down.size) || advance(&at.inner, 1, job->inner.size) ||
           advance(&at.outer, 1, job->outer.size);
    if (more) {
      *other = step_at(job, &most, &at, current->half ^ kHalfBytes);
      load_tiles(job, other);
    }
    okk_parallel_end();
    Step* const done = current;
    current = other;
    other = done;
  }
  store_tiles(job, other);
}
