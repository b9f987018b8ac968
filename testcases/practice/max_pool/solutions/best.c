// Max pooling: a tile is a band of rows from as many planes as fit, and a plane is one channel of
// one image. Each band is planned from its outputs, and loads the input rows that they need.

#include <stddef.h>

#include "okk_axis.h"

typedef struct {
  int N, C, H, W, kernel, stride, pad;
  unsigned long long output_addr, input_addr;
} __attribute__((packed)) param_t;

enum {
  kInput = 0,
  kOutput = kNpuBytes / 2,
  kBufferFloats = kOutput / kFloatBytes,
};

void max_pool_contest(const void* args) {
  const param_t* p = args;
  const int planes = p->N * p->C, kernel = p->kernel, pad = p->pad;
  const dim2 stride = {p->stride, p->stride};
  const Axis down = make_axis(p->H, kernel, pad, pad, stride.h, 1);
  const Axis across = make_axis(p->W, kernel, pad, pad, stride.w, 1);
  const dim4 input_stride = {0, p->H * p->W, p->W, 1};
  const dim4 output_stride = {0, down.outputs * across.outputs, across.outputs, 1};

  // The padded input is at least as large as the output, so what holds the one holds the other.
  const int width = p->W + 2 * pad;
  const int most_input_rows = min(divide(kBufferFloats, width), kMaxSide);
  const int band_rows = min(divide(most_input_rows - kernel + 1, stride.h), down.outputs);
  const int band_floats = aligned(span_limit(&down, band_rows) * width);
  const int tile_planes = min(divide(kBufferFloats, band_floats) * kNpus, kMaxChannels);

  okk_initialize();
  for (int row = 0; row < down.outputs; row += band_rows) {
    const int rows = min(band_rows, down.outputs - row);
    const Span span = input_span(&down, row, rows);
    const Padding padding = {span.pad_before, span.pad_after, pad, pad};
    for (int plane = 0; plane < planes; plane += tile_planes) {
      const dim4 band = {1, min(tile_planes, planes - plane), span.size, p->W};
      const dim4 pooled = {1, band.c, rows, across.outputs};
      const int from = plane * input_stride.c + span.first * input_stride.h;
      const int to = plane * output_stride.c + row * output_stride.h;
      okk_gdma_32bit_cpy_S2L(kInput, element_at(p->input_addr, from), &band, NULL, &input_stride);
      okk_bdc_max_pool2d(kOutput, kInput, &band, kernel, kernel, &padding, &stride);
      okk_gdma_32bit_cpy_L2S(element_at(p->output_addr, to), kOutput, &pooled, &output_stride,
                             NULL);
    }
  }
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(max_pool_contest);
