// A pipeline for pooling, which waits for memory: while one piece is pooled, the last is stored and
// the next is loaded. Each piece takes most of what is left, so that the last one is small.

#pragma once

#define TECHNIQUE_ONLY
#include "plain.c"

// Pieces take the halves of local memory in turn. A half holds an input and then its results.
enum {
  kHalfBytes = kNpuBytes / 2,
  kResults = kHalfBytes / 2,
  kRoomFloats = kResults / kFloatBytes
};

// Some of the job's units, which are planes or bands of planes.
typedef struct {
  int start, count;
  local_addr_t half;
} Piece;

// Returns how many of the units that are left go in the next piece.
typedef int Cut(const param_t* p, int rest);
typedef void Stage(const param_t* p, Piece piece);

// Units of `floats` each, of which an NPU has room for `kRoomFloats / room`.
INLINE int shrinking_piece(int rest, int floats, int room, int last_floats) {
  if (rest <= kNpus || (rest * room <= last_floats && rest <= kMaxChannels)) return rest;
  const int wanted = rest * floats <= last_floats ? rest : max(rest - (rest >> 2), kNpus) & -kNpus;
  return min(wanted, divide(kRoomFloats, room) * kNpus);
}

INLINE void run_pieces(const param_t* p, int total, Cut* cut, Stage* load, Stage* pool,
                       Stage* store) {
  Piece current = {0, cut(p, total), 0};
  load(p, current);
  if (current.count < total) {
    Piece done = current;
    do {
      const int start = current.start + current.count;
      const Piece next = {start, start < total ? cut(p, total - start) : 0,
                          current.half ^ kHalfBytes};
      okk_parallel_start();
      if (next.count > 0) load(p, next);
      if (current.start > 0) store(p, done);
      pool(p, current);
      okk_parallel_end();
      done = current;
      current = next;
    } while (current.count > 0);
    current = done;
  } else {
    pool(p, current);
  }
  store(p, current);
}
