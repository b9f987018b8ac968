// A starter for transpose. Each copy moves one slice of the output, an element at a time, with the
// input's strides in the output's order.
//
// It passes shapes with few slices, such as --shape 2x3x20x30,order=0x1x3x2. GDMA moves a lone
// element about as slowly as a whole burst, so to be fast, move long runs and reorder them in local
// memory.

#include <stddef.h>

#include "okk.h"

typedef struct {
  int N, C, H, W;
  int order[4];
  unsigned long long output_addr, input_addr;
} __attribute__((packed)) param_t;

void transpose_contest(const void* args) {
  const param_t* p = args;
  const int sizes[4] = {p->N, p->C, p->H, p->W};
  const int steps[4] = {p->C * p->H * p->W, p->H * p->W, p->W, 1};
  const dim4 shape = {sizes[p->order[1]], sizes[p->order[2]], sizes[p->order[3]], 1};
  const dim4 input_stride = {steps[p->order[1]], steps[p->order[2]], steps[p->order[3]], 1};
  const unsigned long long output_step = sizeof(float) * shape.n * shape.c * shape.h;
  const unsigned long long input_step = sizeof(float) * steps[p->order[0]];

  okk_initialize();
  for (int slice = 0; slice < sizes[p->order[0]]; ++slice) {
    okk_gdma_32bit_cpy_S2S(p->output_addr + slice * output_step, p->input_addr + slice * input_step,
                           &shape, NULL, &input_stride);
  }
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(transpose_contest);
