// RGB to BGR at the speed of memory. The GDMA moves pixels in long runs, as they lie, and the BDC
// reorders the colours: it sees a run as three rows of every third float, and reads those rows from
// the last to the first. While it does so, the GDMA stores one piece and loads another.

#include "okk_arithmetic.h"

typedef struct {
  unsigned size;
  unsigned long long output_addr, input_addr;
} __attribute__((packed, aligned(4))) param_t;

// The picture is a matrix whose rows give each NPU one run. The matrix layout lets the last row end
// anywhere.
enum { kColours = 3, kRunPixels = 256, kRunFloats = kColours * kRunPixels };
enum { kRowFloats = kNpus * kRunFloats };

// Pieces take the halves of local memory in turn. Each half holds an input and an output.
enum { kHalfBytes = kNpuBytes / 2, kOutput = kHalfBytes / 2 };
enum { kMostRows = kOutput / kFloatBytes / kRunFloats };

typedef struct {
  int start, rows, columns;
  local_addr_t half;
} Piece;

// Whole rows, or what is left of the last one.
INLINE Piece piece_at(int start, int floats, local_addr_t half) {
  const int rest = floats - start;
  if (rest < 2 * kRowFloats) return (Piece){start, 1, min(rest, kRowFloats), half};
  // The first of two pieces is reordered while the second loads.
  const int rows = divide(rest, start == 0 ? 2 * kRowFloats : kRowFloats);
  return (Piece){start, min(rows, kMostRows), kRowFloats, half};
}

INLINE void load(const param_t* p, Piece piece) {
  okk_gdma_32bit_matrix_S2L(piece.half, element_at(p->input_addr, piece.start), piece.rows,
                            piece.columns, kRunFloats, kRowFloats);
}

INLINE void store(const param_t* p, Piece piece) {
  okk_gdma_32bit_matrix_L2S(element_at(p->output_addr, piece.start), piece.half + kOutput,
                            piece.rows, piece.columns, kRunFloats, kRowFloats);
}

// A shift by zero copies every bit, and takes both tensors' strides.
INLINE void reorder(local_addr_t half, int rows) {
  static const dim4 kForwards = {kRunFloats, kRunFloats, 1, kColours};
  static const dim4 kBackwards = {kRunFloats, kRunFloats, -1, kColours};
  okk_bdc_32bit_logical_shift_C(half + kOutput, half + (kColours - 1) * kFloatBytes, 0,
                                &(dim4){rows, kNpus, kColours, kRunPixels}, &kForwards,
                                &kBackwards);
}

static __attribute__((noinline)) void reorder_in_pieces(const param_t* p, int floats) {
  Piece current = piece_at(0, floats, 0), done = current;
  load(p, current);
  while (current.columns > 0) {
    const Piece next =
        piece_at(current.start + current.rows * current.columns, floats, current.half ^ kHalfBytes);
    okk_parallel_start();
    if (current.start > 0) store(p, done);
    if (next.columns > 0) load(p, next);
    reorder(current.half, current.rows);
    okk_parallel_end();
    done = current;
    current = next;
  }
  store(p, done);
}

void rgb2bgr_contest(const void* args) {
  const param_t* p = args;
  const int floats = p->size * kColours;
  okk_initialize();
  if (floats <= kRowFloats) {
    const Piece all = {0, 1, floats, 0};
    load(p, all);
    reorder(0, 1);
    store(p, all);
  } else {
    reorder_in_pieces(p, floats);
  }
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(rgb2bgr_contest);
