// Gives newlib's malloc the RAM that the kernel's variables leave free.

#include <errno.h>
#include <stddef.h>

// From kernel.ld.
extern char okk_heap_start[], okk_heap_end[];

// Tells the device, whose real heap may be smaller.
void okk_note_heap_size(size_t bytes);

void* _sbrk(ptrdiff_t bytes) {
  static char* top = okk_heap_start;
  if (bytes > okk_heap_end - top) {
    errno = ENOMEM;
    return (void*)-1;
  }
  top += bytes;
  okk_note_heap_size(top - okk_heap_start);
  return top - bytes;
}
