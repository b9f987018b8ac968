// The system calls under newlib's streams. Output goes to the log, and there are no files.

#include <stdio.h>
#include <sys/stat.h>

#include "okk_kernel.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

int _write(int file, const char* bytes, int size) {
  okk_log_bytes(bytes, size);
  return size;
}

int _read(int file, char* bytes, int size) { return 0; }
int _close(int file) { return -1; }
int _lseek(int file, int offset, int whence) { return -1; }
int _fstat(int file, struct stat* status) { return -1; }
int _isatty(int file) { return 1; }

void okk_flush_streams(void) { fflush(stdout); }
