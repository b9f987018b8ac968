// Depthwise convolution as a pipeline of tiles: while one is convolved, the next is loaded and the
// last stored. Each plane of a tile lies on one NPU. When there are few planes, as in a batch of
// RGB images, each is cut into bands of rows, and every band gets NPUs of its own.

#include <stddef.h>

#include "plan.h"

typedef struct {
  Extent first, size;
  Span down, across;  // The input that it reads. A band holds its padding as rows of zeros.
  local_addr_t input, weights;
} Tile;

// Moves `place` on by a tile, or back to the start if that was the last.
INLINE bool advance(int* place, int step, int size) {
  *place = *place + step < size ? *place + step : 0;
  return *place != 0;
}

INLINE void measure(const Plan* plan, Tile* tile) {
  const Extent *first = &tile->first, *most = &plan->tile;
  tile->size = (Extent){min(most->channels, plan->channels - first->channels),
                        min(most->images, plan->images - first->images),
                        min(most->rows, plan->down.outputs - first->rows),
                        min(most->columns, plan->across.outputs - first->columns)};
  tile->down = input_span(&plan->down, first->rows, tile->size.rows);
  tile->across = input_span(&plan->across, first->columns, tile->size.columns);
}

// Channels change last, so each weight is loaded once. Returns false after the last tile.
static bool next_tile(const Plan* plan, Tile* tile) {
  const Extent* step = &plan->tile;
  Extent* at = &tile->first;
  if (!advance(&at->columns, step->columns, plan->across.outputs) &&
      !advance(&at->rows, step->rows * plan->bands, plan->down.outputs) &&
      !advance(&at->images, step->images, plan->images)) {
    if (!advance(&at->channels, step->channels, plan->channels)) return false;
    tile->weights ^= kHalfBytes;
  }
  tile->input ^= kHalfBytes;
  measure(plan, tile);
  return true;
}

INLINE int band_height(const Plan* plan, const Tile* tile) {
  return (tile->size.rows - 1) * plan->down.stride + plan->down.extent;
}

INLINE void load_rows(const Plan* plan, const Tile* tile, const Span* down, local_addr_t to,
                      const dim4* local) {
  const int width = plan->across.size, plane = plan->down.size * width;
  const int corner = (tile->first.images * plan->channels + tile->first.channels) * plane +
                     down->first * width + tile->across.first;
  const dim4 shape = {tile->size.images, tile->size.channels, down->size, tile->across.size};
  const dim4 global = {plan->channels * plane, plane, width, 1};
  if (shape.h == 0 || shape.w == 0) return;
  okk_gdma_32bit_cpy_S2L(to, element_at(plan->param->input_addr, corner), &shape, local, &global);
}

static void load_bands(const Plan* plan, const Tile* tile) {
  const int width = tile->across.size;
  const dim4 local = {0, 0, width, 1};
  for (int band = 0, row = tile->first.rows;
       band < plan->bands && row < plan->down.outputs && width > 0;
       ++band, row += tile->size.rows) {
    const Span down = input_span(&plan->down, row, min(tile->size.rows, plan->down.outputs - row));
    const local_addr_t top = on_npu(band * plan->channels, tile->input);
    const local_addr_t image = top + down.pad_before * width * kFloatBytes;
    load_rows(plan, tile, &down, image, &local);
    dim4 zeros = {1, plan->channels, down.pad_before, width};
    if (zeros.h > 0) okk_gdma_32bit_set_C_local(top, (x32){.fp32 = 0}, &zeros, &local);
    zeros.h = down.pad_after;
    if (zeros.h > 0) {
      okk_gdma_32bit_set_C_local(image + down.size * width * kFloatBytes, (x32){.fp32 = 0}, &zeros,
                                 &local);
    }
  }
}

INLINE void load_input(const Plan* plan, const Tile* tile) {
  if (plan->bands > 1) return load_bands(plan, tile);
  load_rows(plan, tile, &tile->down, tile->input, NULL);
}

static void load_weights(const Plan* plan, const Tile* tile) {
  const param_t* p = plan->param;
  const int taps = p->kernel_h * p->kernel_w;
  const dim4 compact = {0, taps, taps, 1};
  dim4 shape = {1, min(tile->size.channels, p->C), 1, taps};
  okk_gdma_32bit_cpy_S2L(tile->weights, element_at(p->kernel_addr, tile->first.channels * taps),
                         &shape, &compact, NULL);
  // Bands repeat the channels, so each copy doubles what is there.
  const int needed = tile->size.channels * plan->bands;
  for (int filled = shape.c; filled < needed; filled += shape.c) {
    shape.c = min(filled, needed - filled);
    okk_gdma_32bit_cpy_L2L(on_npu(filled, tile->weights), tile->weights, &shape, &compact,
                           &compact);
  }
}

static void convolve(const Plan* plan, const Tile* tile) {
  const local_addr_t output = tile->input + plan->input_bytes;
  dim4 shape = {tile->size.images, tile->size.channels * plan->bands, tile->down.size,
                tile->across.size};
  Padding padding = {tile->down.pad_before, tile->down.pad_after, tile->across.pad_before,
                     tile->across.pad_after};
  if (plan->bands > 1) {
    shape.h = band_height(plan, tile);
    padding.top = padding.bottom = 0;
  }
  if (shape.h == 0 || shape.w == 0) {  // The tile sees only padding.
    shape.h = tile->size.rows;
    shape.w = tile->size.columns;
    return okk_bdc_32bit_set_C(output, (x32){.fp32 = 0}, &shape, NULL);
  }
  const dim2 stride = {plan->down.stride, plan->across.stride};
  const dim2 dilation = {plan->down.dilation, plan->across.dilation};
  okk_bdc_depthwise2d(output, tile->input, tile->weights, /*bias_addr=*/0, &shape,
                      plan->down.kernel, plan->across.kernel, /*using_bias=*/false, &padding,
                      &stride, &dilation);
}

static void store(const Plan* plan, const Tile* tile) {
  const Extent *first = &tile->first, *size = &tile->size;
  const int width = plan->across.outputs, plane = plan->down.outputs * width;
  const int corner = (first->images * plan->channels + first->channels) * plane + first->columns;
  const dim4 global = {plan->channels * plane, plane, width, 1};
  for (int band = 0, row = first->rows; band < plan->bands && row < plan->down.outputs;
       ++band, row += size->rows) {
    const dim4 shape = {size->images, size->channels, min(size->rows, plan->down.outputs - row),
                        size->columns};
    okk_gdma_32bit_cpy_L2S(element_at(plan->param->output_addr, corner + row * width),
                           on_npu(band * size->channels, tile->input + plan->input_bytes), &shape,
                           &global, NULL);
  }
}

void depthwise_contest(const void* args) {
  Plan plan;
  make_plan(args, &plan);
  Tile done, current, next;
  current.first = (Extent){0};
  current.input = 0;
  current.weights = kTileBytes;
  measure(&plan, &current);

  okk_initialize();
  load_input(&plan, &current);
  load_weights(&plan, &current);
  for (bool first = true, more = true; more; first = false) {
    okk_parallel_start();
    convolve(&plan, &current);
    if (!first) store(&plan, &done);
    next = current;
    more = next_tile(&plan, &next);
    if (more) load_input(&plan, &next);
    if (next.weights != current.weights) load_weights(&plan, &next);
    okk_parallel_end();
    done = current;
    current = next;
  }
  store(&plan, &done);
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(depthwise_contest);
