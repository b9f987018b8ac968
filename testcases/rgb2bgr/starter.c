// A starter for rgb2bgr. One strided copy moves one colour of every pixel.
//
// It passes up to 65535 pixels, such as --shape 1000. GDMA moves a lone element about as slowly as
// a whole burst, so to be fast, move long runs and swap the colours in local memory.

#include <stddef.h>

#include "okk.h"

typedef struct {
  unsigned int size;
  unsigned long long output_addr, input_addr;
} __attribute__((packed)) param_t;

void rgb2bgr_contest(const void* args) {
  const param_t* p = args;
  const dim4 shape = {1, 1, p->size, 1};
  const dim4 every_third = {0, 0, 3, 1};

  okk_initialize();
  for (int colour = 0; colour < 3; ++colour) {
    okk_gdma_32bit_cpy_S2S(p->output_addr + (2 - colour) * sizeof(float),
                           p->input_addr + colour * sizeof(float), &shape, &every_third,
                           &every_third);
  }
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(rgb2bgr_contest);
