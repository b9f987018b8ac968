// A starter for conv2d: load the images and the weights whole, convolve, and store the result.
//
// It passes shapes that fit in local memory at once, such as --shape 2x8x16x28x28,kernel=3,pad=1.
// Most of the contest's cases do not fit: cut them into tiles of rows and channels.

#include <stddef.h>

#include "okk.h"

typedef struct {
  int N, IC, OC, H, W;
  int kernel_h, kernel_w;
  int pad_top, pad_bottom, pad_left, pad_right;
  int stride_h, stride_w;
  int dilation_h, dilation_w;
  unsigned long long output_addr, input_addr, kernel_addr;
} __attribute__((packed)) param_t;

static int output_size(int padded_size, int kernel, int stride, int dilation) {
  return (padded_size - (kernel - 1) * dilation - 1) / stride + 1;
}

// The bytes that a tensor takes in each NPU, in the 128-byte aligned layout.
static unsigned tensor_bytes(const dim4* shape) {
  dim4 stride;
  okk_128_byte_aligned_stride_for_32bit(&stride, 0, shape);
  return shape->n * stride.n * sizeof(float);
}

void conv2d_contest(const void* args) {
  const param_t* p = args;
  const Padding padding = {p->pad_top, p->pad_bottom, p->pad_left, p->pad_right};
  const dim2 stride = {p->stride_h, p->stride_w};
  const dim2 dilation = {p->dilation_h, p->dilation_w};
  const int output_h =
      output_size(p->H + p->pad_top + p->pad_bottom, p->kernel_h, stride.h, dilation.h);
  const int output_w =
      output_size(p->W + p->pad_left + p->pad_right, p->kernel_w, stride.w, dilation.w);
  const dim4 input_shape = {p->N, p->IC, p->H, p->W};
  const dim4 output_shape = {p->N, p->OC, output_h, output_w};

  // Weights come in pairs of input channels. A copy counts them in floats, the convolution in
  // pairs.
  const dim4 weight_floats = {(p->IC + 1) / 2, p->OC, p->kernel_h, p->kernel_w * 2};
  const dim4 weight_pairs = {(p->IC + 1) / 2, p->OC, p->kernel_h, p->kernel_w};
  dim4 float_stride, pair_stride;
  okk_compact_stride(&float_stride, 0, &weight_floats);
  okk_compact_stride(&pair_stride, 0, &weight_pairs);

  const local_addr_t input = 0;
  const local_addr_t output = input + tensor_bytes(&input_shape);
  const local_addr_t weights = output + tensor_bytes(&output_shape);
  const bool fits_in_local_memory =
      weights + weight_floats.n * float_stride.n * sizeof(float) <= okk_local_mem_size_per_npu();
  OKKERNEL_ASSERT(fits_in_local_memory);

  okk_initialize();
  okk_gdma_32bit_cpy_S2L(input, p->input_addr, &input_shape, NULL, NULL);
  okk_gdma_32bit_cpy_S2L(weights, p->kernel_addr, &weight_floats, &float_stride, NULL);
  okk_bdc_conv2d(output, input, weights, /*bias_addr=*/0, &input_shape, p->OC, p->kernel_h,
                 p->kernel_w, NULL, &pair_stride, /*using_bias=*/false, /*result_add=*/false,
                 &padding, &stride, &dilation);
  okk_gdma_32bit_cpy_L2S(p->output_addr, output, &output_shape, NULL, NULL);
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(conv2d_contest);
