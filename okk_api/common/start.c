// Where every run begins, and the ways in which C code gives up.

#include <assert.h>
#include <stdlib.h>

#include "okk_kernel.h"

typedef void (*constructor_t)(void);

// From kernel.ld.
extern const constructor_t okk_constructors_start[], okk_constructors_end[];

// Linked only into kernels that use streams.
__attribute__((weak)) void okk_flush_streams(void);

// Constructors run at every launch, so their work is charged. Without a kernel, the run only finds
// out what they register.
void okk_start(const void* args, okk_kernel_func_t kernel) {
  for (const constructor_t* next = okk_constructors_start; next != okk_constructors_end; ++next) {
    (*next)();
  }
  if (kernel) kernel(args);
  if (okk_flush_streams) okk_flush_streams();
}

// These replace the versions in libgcc and newlib, which need an operating system.
void __aeabi_idiv0(void) { okk_abort("division by zero", ""); }
void __aeabi_ldiv0(void) __attribute__((alias("__aeabi_idiv0")));

void abort(void) { okk_abort("the kernel called ", "abort()"); }

void exit(int status __attribute__((unused))) {
  okk_abort("the kernel called exit(); ", "it must return instead");
}

void __assert_func(const char* file __attribute__((unused)), int line __attribute__((unused)),
                   const char* function __attribute__((unused)), const char* condition) {
  okk_abort("assertion failed: ", condition);
}
