// Transposition in whole bursts. Sides that stay neighbours are joined first. Then:
//
//   the last side stays    one copy within global memory moves its rows
//   the last side moves    the tensor is a batch of matrices, which tiles.h transposes in the NPUs:
//     many matrices          a matrix to an NPU
//     few matrices           a strip of their longer side to an NPU
//     tiny ones              a float at a time

#include <stddef.h>

#include "tiles.h"

typedef struct {
  int sides[4];
  int order[4];
  unsigned long long output_addr, input_addr;
} __attribute__((packed, aligned(4))) param_t;

enum { kMaxCopySide = 524280, kWidestStrip = 128 };

// On this many NPUs the BDC keeps up with the GDMA.
enum { kEnoughNpus = 10 };

// Fewer floats move one by one in the time that the CPU takes to issue a step of tiles.
enum { kLeastStepFloats = 3000 };

// Fills `sides` in the output's order, from the innermost.
INLINE void join_sides(const param_t* p, Side* sides) {
  const int row = p->sides[3], plane = p->sides[2] * row;
  const int input_strides[4] = {p->sides[1] * plane, plane, row, 1};
  int count = 0, floats = 1, continuation = 0;
  for (int i = 3; i >= 0; --i) {
    const int size = p->sides[p->order[i]], stride = input_strides[p->order[i]];
    if (size == 1) continue;
    if (stride == continuation &&
        (sides[0].from != 1 || sides[count - 1].size * size <= kMaxCopySide)) {
      sides[count - 1].size *= size;
    } else {
      sides[count++] = (Side){size, stride, floats};
    }
    floats *= size;
    continuation = stride * size;
  }
  for (int i = count; i < 4; ++i) sides[i] = (Side){1, 1, 0};
}

// A power of two. Strips of one burst are enough unless rows start inside bursts.
INLINE int strip_width(int length) {
  const int filling = 1 << (31 - __builtin_clz(max(length >> 6, kBurstFloats)));
  return min(length % kBurstFloats ? 2 * filling : min(filling, length & -length), kWidestStrip);
}

INLINE int matrix_floats(const Matrices* job) { return job->down.size * job->across.size; }

// As plain.c does it, with rows of one float.
static void copy_single_floats(const Matrices* job) {
  const dim4 shape = {job->channels.size, job->across.size, job->down.size, 1};
  const dim4 to = {job->channels.to, job->across.to, 1, 1};
  const dim4 from = {job->channels.from, 1, job->down.from, 1};
  for (int i = 0; i < job->inner.size; ++i) {
    okk_gdma_32bit_cpy_S2S(element_at(job->to, i * job->inner.to),
                           element_at(job->from, i * job->inner.from), &shape, &to, &from);
  }
}

// Strips are equally wide. What remains is a thinner matrix, for the next round.
static void transpose_in_strips(Matrices* job) {
  for (;;) {
    Side* const cut = job->down.size > job->across.size ? &job->down : &job->across;
    if (job->channels.size >= kEnoughNpus || matrix_floats(job) < kLeastStepFloats) break;
    const Side whole = *cut, batch = job->channels;
    const int width = strip_width(whole.size), strips = whole.size >> (31 - __builtin_clz(width));
    job->channels = (Side){strips, width * whole.from, width * whole.to};
    job->outer = batch;
    cut->size = width;
    transpose_in_tiles(job);
    cut->size = whole.size - strips * width;
    if (cut->size == 0) return;
    job->from = element_at(job->from, strips * job->channels.from);
    job->to = element_at(job->to, strips * job->channels.to);
    job->channels = batch;
    job->outer.size = 1;
  }
  if (job->channels.size * matrix_floats(job) < kLeastStepFloats) {
    copy_single_floats(job);
  } else {
    transpose_in_tiles(job);
  }
}

void transpose_contest(const void* args) {
  const param_t* p = args;
  Side sides[4];
  join_sides(p, sides);
  okk_initialize();
  if (sides[0].from == 1) {
    okk_gdma_32bit_cpy_S2S(p->output_addr, p->input_addr,
                           &(dim4){sides[3].size, sides[2].size, sides[1].size, sides[0].size},
                           NULL, &(dim4){sides[3].from, sides[2].from, sides[1].from, 1});
  } else {
    const int across = sides[1].from == 1 ? 1 : sides[2].from == 1 ? 2 : 3;
    const Side *a = &sides[across == 1 ? 2 : 1], *b = &sides[across == 3 ? 2 : 3];
    Matrices job = {p->input_addr,
                    p->output_addr,
                    sides[0],
                    sides[across],
                    *(a->size > b->size ? a : b),
                    *(a->size > b->size ? b : a),
                    {1, 0, 0}};
    transpose_in_strips(&job);
  }
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(transpose_contest);
