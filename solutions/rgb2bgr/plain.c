// RGB to BGR in the plain way: one copy within global memory for each colour, with rows of one
// float that lie three floats apart. GDMA then spends a whole burst on each float.

#include "okk.h"

typedef struct {
  unsigned size;
  unsigned long long output_addr, input_addr;
} __attribute__((packed, aligned(4))) param_t;

enum { kColours = 3, kMaxRows = 524280 };

void rgb2bgr_contest(const void* args) {
  const param_t* p = args;
  const dim4 one_colour = {0, 0, kColours, 1};
  okk_initialize();
  for (unsigned done = 0; done < p->size; done += kMaxRows) {
    const dim4 shape = {1, 1, p->size - done < kMaxRows ? p->size - done : kMaxRows, 1};
    const global_addr_t offset = (global_addr_t)done * kColours * sizeof(float);
    for (int colour = 0; colour < kColours; ++colour) {
      okk_gdma_32bit_cpy_S2S(p->output_addr + offset + (kColours - 1 - colour) * sizeof(float),
                             p->input_addr + offset + colour * sizeof(float), &shape, &one_colour,
                             &one_colour);
    }
  }
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(rgb2bgr_contest);
