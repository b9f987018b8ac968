// Transposition in the plain way: one copy within global memory, which writes the output in order
// and reads the input with its strides rearranged.
//
// GDMA's last stride must be 1. So if the last side moves, rows are one float long, and the copy
// has only three sides left. The fourth becomes a loop, unless two sides can be joined.

#include <stddef.h>

#include "okk_arithmetic.h"

typedef struct {
  int sides[4];
  int order[4];
  unsigned long long output_addr, input_addr;
} __attribute__((packed, aligned(4))) param_t;

// A side of the output, and how far a step along it moves in the input.
typedef struct {
  int size, stride;
} Side;

enum { kMaxCopySide = 524280 };

// `sides` starts with the innermost.
INLINE void copy(global_addr_t to, global_addr_t from, const Side* sides) {
  const dim4 shape = {sides[3].size, sides[2].size, sides[1].size, sides[0].size};
  const dim4 strides = {sides[3].stride, sides[2].stride, sides[1].stride, 1};
  okk_gdma_32bit_cpy_S2S(to, from, &shape, NULL, &strides);
}

void transpose_contest(const void* args) {
  const param_t* p = args;
  const int row = p->sides[3], plane = p->sides[2] * row;
  const int input_strides[4] = {p->sides[1] * plane, plane, row, 1};

  // A side that continues the last one in the input is joined to it.
  Side sides[5] = {{1, 1}, {1, 0}, {1, 0}, {1, 0}, {1, 0}};
  Side* last = sides;
  for (int i = 3; i >= 0; --i) {
    const Side side = {p->sides[p->order[i]], input_strides[p->order[i]]};
    if (side.size == 1) continue;
    if (side.stride == last->size * last->stride && last->size * side.size <= kMaxCopySide) {
      last->size *= side.size;
    } else {
      *++last = side;
    }
  }

  const int part = sides[0].size * sides[1].size * sides[2].size * sides[3].size;
  okk_initialize();
  for (int i = 0; i < sides[4].size; ++i) {
    copy(element_at(p->output_addr, i * part), element_at(p->input_addr, i * sides[4].stride),
         sides);
  }
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(transpose_contest);
