#include <stdarg.h>
#include <stdio.h>

#include "okk_kernel.h"

void fw_log(int level __attribute__((unused)), char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vprintf(format, arguments);
  va_end(arguments);
  fflush(stdout);
}
