// A host program that halves a matrix with the kernel in scale_rows.c. See docs/engineer/bmlib.md.

#include <cstdint>
#include <cstdio>
#include <vector>

#include "bmlib_runtime.h"

struct __attribute__((packed)) Param {
  int rows, columns;
  float scale;
  uint64_t output, input;
};

static bm_status_t Halve(bm_handle_t handle, int rows, int columns, float* values) {
  bm_device_mem_t input, output;
  BM_CHECK_RET(bm_malloc_device_dword(handle, &input, rows * columns));
  BM_CHECK_RET(bm_malloc_device_dword(handle, &output, rows * columns));
  BM_CHECK_RET(bm_memcpy_s2d(handle, input, values));
  const Param param = {rows, columns, 0.5F, bm_mem_get_device_addr(output),
                       bm_mem_get_device_addr(input)};
  BM_CHECK_RET(okkernel_launch_async(handle, "scale_rows", &param, sizeof param));
  BM_CHECK_RET(okkernel_sync(handle));
  BM_CHECK_RET(bm_memcpy_d2s(handle, values, output));
  bm_free_device(handle, input);
  bm_free_device(handle, output);
  return BM_SUCCESS;
}

int main() {
  bm_handle_t handle = nullptr;
  if (bm_dev_request(&handle, 0) != BM_SUCCESS) return 1;
  std::vector<float> values(800, 3);
  const bm_status_t status = Halve(handle, 8, 100, values.data());
  bm_dev_free(handle);
  if (status != BM_SUCCESS) return 1;
  std::printf("half of 3 is %g\n", values.back());
}
