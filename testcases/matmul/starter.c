// A starter for matmul: load both matrices whole, multiply them, and store the result.
//
// It passes shapes that fit in local memory at once, such as --shape 64x128x96. Most of the
// contest's cases do not fit: cut them into tiles, and then move one tile while another is
// computed.

#include "okk.h"

typedef struct {
  int left_rows, left_cols, right_cols;
  unsigned long long output_addr, left_addr, right_addr;
} __attribute__((packed)) param_t;

// A matrix in local memory gives each NPU a few neighbouring columns of every row.
static int columns_per_npu(int columns) {
  const int share = (columns + okk_npu_num() - 1) / okk_npu_num();
  return share < 128 ? share : 128;
}

// The bytes that a matrix takes in each NPU.
static unsigned matrix_bytes(int rows, int columns) {
  const int width = columns_per_npu(columns);
  const dim4 shape = {rows, (columns + width - 1) / width, 1, width};
  dim4 stride;
  okk_128_byte_aligned_stride_for_32bit(&stride, 0, &shape);
  return rows * stride.n * sizeof(float);
}

void matmul_contest(const void* args) {
  const param_t* param = args;
  const int m = param->left_rows, k = param->left_cols, n = param->right_cols;

  const local_addr_t left = 0;
  const local_addr_t right = left + matrix_bytes(m, k);
  const local_addr_t output = right + matrix_bytes(k, n);
  const bool fits_in_local_memory = output + matrix_bytes(m, n) <= okk_local_mem_size_per_npu();
  OKKERNEL_ASSERT(fits_in_local_memory);

  okk_initialize();
  okk_gdma_32bit_matrix_S2L(left, param->left_addr, m, k, columns_per_npu(k), k);
  okk_gdma_32bit_matrix_S2L(right, param->right_addr, k, n, columns_per_npu(n), n);
  okk_bdc_matmul(output, left, right, /*bias_addr=*/0, m, k, n, columns_per_npu(k),
                 columns_per_npu(n), /*using_bias=*/false, /*result_add=*/false);
  okk_gdma_32bit_matrix_L2S(param->output_addr, output, m, n, columns_per_npu(n), n);
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(matmul_contest);
