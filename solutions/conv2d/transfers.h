// Moves a tile's input into local memory, and its output out.

#pragma once

#include "bands.h"

// Of the image, at the tile's first channel and column.
INLINE global_addr_t input_row(const Convolution* conv, const Tile* tile, int row) {
  const param_t* p = conv->param;
  const int channel = tile->first.images * conv->as.stack * p->IC + tile->first.input_channels;
  return element_at(p->input_addr, (channel * p->H + row) * p->W + tile->across.first);
}

// Copies `begin` to `end` of some rows of a folded tile. `top` is where copy 0 of the first lies in
// the image. Copy j of input channel i is channel i * copies + j.
static void load_copies(const Convolution* conv, const Tile* tile, int row, int rows, int top,
                        int begin, int end) {
  const param_t* p = conv->param;
  const int copies = conv->as.copies, plane = p->H * p->W;
  const dim4* local = &tile->input_stride;
  const dim4 shape = {tile->size.images, copies > 1 ? end - begin : tile->size.input_channels, rows,
                      local->h};
  const dim4 global = {p->IC * plane, copies > 1 ? p->dilation_h * p->W : plane,
                       conv->as.phases * p->stride_h * p->W, 1};
  const local_addr_t to = tile->input + row * local->h * kFloatBytes;
  global_addr_t from = input_row(conv, tile, top + begin * p->dilation_h);
  const unsigned channels = copies > 1 ? conv->input_channels : 1;
  for (unsigned channel = begin; channel < channels;
       channel += copies, from = element_at(from, plane)) {
    okk_gdma_32bit_cpy_S2L(on_npu(channel % kNpus, to + channel / kNpus * local->c * kFloatBytes),
                           from, &shape, local, &global);
  }
}

// Rows whose copies all lie on the image move together. The others are zeroed first.
static void load_folded(const Convolution* conv, const Tile* tile) {
  const param_t* p = conv->param;
  const int copies = conv->as.copies, gap = p->dilation_h, step = conv->as.phases * p->stride_h;
  for (int row = 0, rows; row < tile->size.rows; row += rows) {
    const int top = (tile->first.rows + row) * step - p->pad_top;
    const int below = p->H - top - (copies - 1) * gap;
    int begin = 0, end = copies;
    if (top >= 0 && below > 0) {
      rows = min(divide_up(below, step), tile->size.rows - row);
    } else {
      rows = 1;
      const dim4 shape = {tile->size.images, tile->size.input_channels, 1, tile->across.size};
      okk_gdma_32bit_set_C_local(tile->input + row * shape.w * kFloatBytes, (x32){.fp32 = 0},
                                 &shape, &tile->input_stride);
      begin = divide_up(max(-top, 0), gap);
      end = min(divide_up(max(p->H - top, 0), gap), copies);
    }
    if (begin < end) load_copies(conv, tile, row, rows, top, begin, end);
  }
}

static void load_input(const Convolution* conv, const Tile* tile) {
  if (tile->down.size == 0 || tile->across.size == 0) return;  // It sees only padding.
  if (conv->as.copies) return load_folded(conv, tile);
  const int width = conv->across.size, plane = conv->down.size * width;
  const dim4 shape = {tile->size.images, tile->size.input_channels, tile->down.size,
                      tile->across.size};
  okk_gdma_32bit_cpy_S2L(tile->input, input_row(conv, tile, tile->down.first), &shape, NULL,
                         &(dim4){conv->input_channels * plane, plane, width, 1});
}

// A copy has four sides, and the output five: images, slots, NPUs, rows and columns. `shape` and
// the strides have the images, and a loop takes them or the slots, whichever are fewer.
static void store_slots(global_addr_t to, local_addr_t from, dim4 shape, dim4 global, dim4 local,
                        int slots, int plane) {
  int count = slots, to_step = plane, from_step = local.c;
  if (shape.n < slots) {
    count = shape.n, to_step = global.n, from_step = local.n;
    shape.n = slots, global.n = plane, local.n = local.c;
  }
  for (; count > 0; --count, to = element_at(to, to_step), from += from_step * kFloatBytes) {
    okk_gdma_32bit_cpy_L2S(to, from, &shape, &global, &local);
  }
}

// Neighbouring output channels share an NPU (weights.h), and each phase has NPUs of its own.
static void store_band(const Convolution* conv, const Plan* plan, const Tile* tile,
                       const Band* band) {
  (void)plan;
  const Extent *first = &tile->first, *size = &tile->size;
  const int phases = conv->as.phases, channels = conv->param->OC * conv->as.stack;
  const int slots = per_npu(size->output_channels);
  const int width = conv->across.outputs, plane = conv->output_rows * width;
  const int row = (first->rows + band->first_row) * phases;
  const global_addr_t corner = element_at(
      conv->param->output_addr,
      (first->images * channels + first->output_channels) * plane + row * width + first->columns);
  const int local_plane = aligned(band->rows * size->columns);
  const dim4 local = {slots * local_plane, local_plane, size->columns, 1};
  const dim4 global = {channels * plane, slots * plane, phases * width, 1};
  dim4 shape = {size->images, min(channels, size->output_channels), band->rows, size->columns};
  if (slots == 1) {
    for (int phase = 0; phase < phases; ++phase) {
      if (row + (shape.h - 1) * phases + phase >= conv->output_rows && --shape.h == 0) return;
      okk_gdma_32bit_cpy_L2S(element_at(corner, phase * width),
                             on_npu(phase * channels, band->output), &shape, &global, &local);
    }
    return;
  }
  const int full = divide(size->output_channels, slots),
            rest = size->output_channels - full * slots;
  shape.c = full;
  store_slots(corner, band->output, shape, global, local, slots, plane);
  if (rest == 0) return;
  shape.c = 1;
  store_slots(element_at(corner, full * global.c), on_npu(full, band->output), shape, global, local,
              rest, plane);
}
