// What every matmul kernel here needs: the arguments, the chip's sizes, and a way to walk a
// dimension in pieces.

#ifndef MATMUL_H
#define MATMUL_H

#include <stddef.h>

#include "okk.h"

// output[m, n] = left[m, k] x right[k, n]. Without `aligned`, the CPU would read it byte by byte.
typedef struct {
  int m, k, n;
  global_addr_t output, left, right;
} __attribute__((packed, aligned(4))) Job;

enum {
  NPUS = 64,
  LANES = 16,           // Neighbouring outputs that an NPU computes at once.
  ALIGNED_FLOATS = 32,  // The aligned layout pads each channel to a multiple of this.
  NPU_BYTES = 512 * 1024,
  BANK_BYTES = NPU_BYTES / 8,
  FLOAT_BYTES = sizeof(float),
};

// Kernels are compiled for size, and an instruction costs as much as 1 KiB of memory traffic.
#define INLINE static inline __attribute__((always_inline))

INLINE int smaller(int a, int b) { return a < b ? a : b; }
INLINE int larger(int a, int b) { return a > b ? a : b; }

// Give these two a constant power of two: the CPU has no divide instruction.
INLINE int divide_up(unsigned value, unsigned divisor) { return (value + divisor - 1) / divisor; }
INLINE int round_up(int value, int multiple) { return divide_up(value, multiple) * multiple; }

// A piece of one dimension.
typedef struct {
  int start, size;
} Span;

// Walks from 0 to `total` in pieces of `step`. The last piece, the tail, may be shorter.
#define FOR_EACH_SPAN(span, total, step)                                          \
  for (Span span = {0, 0}; ((span).size = smaller(step, (total) - (span).start)); \
       (span).start += (span).size)

INLINE global_addr_t element_address(global_addr_t matrix, int row_stride, int row, int column) {
  return matrix + (unsigned)(row * row_stride + column) * FLOAT_BYTES;
}

// The BDC's copy would do, but the vendor's simulator swaps its two strides.
INLINE void copy_floats(local_addr_t to, local_addr_t from, const dim4* shape,
                        const dim4* to_stride, const dim4* from_stride) {
  okk_bdc_mul_C(to, from, 1, shape, to_stride, from_stride);
}

#endif  // MATMUL_H
