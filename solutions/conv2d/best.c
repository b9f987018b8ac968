// conv2d as a pipeline of tiles: while one is convolved, the next is loaded and the last stored.
//
//   convolution.h  stacks images and folds kernel rows, so that few channels still fill the chip
//   wanted_tile.h  chooses the tile
//   plan.h         makes it fit, and lays out local memory
//   weights.h      loads the weights in long runs

#include <stddef.h>

#include "weights.h"

typedef struct {
  Extent first, size;
  Span down, across;  // The input that it reads.
  dim4 input_shape, input_stride;
  int input_buffer, weight_buffer, output_buffer;
  bool new_input, new_weights;
} Tile;

INLINE local_addr_t buffer_at(const Ring* ring, int index) {
  return ring->start + index * ring->bytes;
}

INLINE int next_buffer(const Ring* ring, int index) {
  return index + 1 < ring->count ? index + 1 : 0;
}

static void measure(const Convolution* conv, const Extent* most, Tile* tile) {
  const Extent* first = &tile->first;
  tile->size = (Extent){min(most->images, conv->images - first->images),
                        min(most->rows, conv->down.outputs - first->rows),
                        min(most->columns, conv->across.outputs - first->columns),
                        min(most->output_channels, conv->output_channels - first->output_channels),
                        min(most->input_channels, conv->input_channels - first->input_channels)};
  tile->down = conv->folded ? (Span){.size = tile->size.rows}
                            : input_span(&conv->down, first->rows, tile->size.rows);
  tile->across = input_span(&conv->across, first->columns, tile->size.columns);
  const int channels = tile->size.input_channels * conv->copies;
  const int plane = aligned(tile->down.size * tile->across.size);
  tile->input_shape = (dim4){tile->size.images, channels, tile->down.size, tile->across.size};
  tile->input_stride = (dim4){per_npu(channels) * plane, plane, tile->across.size, 1};
}

// Input channels go round fastest, so an output is complete before the next one starts. Returns
// false after the last tile.
static bool next_tile(const Convolution* conv, const Plan* plan, Tile* tile) {
  const Extent* step = &plan->tile;
  Extent* at = &tile->first;
  bool same_pixels = true;
  if (!advance(&at->input_channels, step->input_channels, conv->input_channels)) {
    tile->output_buffer = next_buffer(&plan->outputs, tile->output_buffer);
    same_pixels = advance(&at->output_channels, step->output_channels, conv->output_channels);
  }
  if (!same_pixels && !advance(&at->columns, step->columns, conv->across.outputs) &&
      !advance(&at->rows, step->rows, conv->down.outputs) &&
      !advance(&at->images, step->images, conv->images)) {
    return false;
  }
  tile->new_input = !same_pixels || step->input_channels < conv->input_channels;
  if (tile->new_input) tile->input_buffer = next_buffer(&plan->inputs, tile->input_buffer);
  if (!same_pixels && plan->weights_stay) tile->new_weights = false;
  if (!conv->repacked) tile->weight_buffer = next_buffer(&plan->weights, tile->weight_buffer);
  measure(conv, step, tile);
  return true;
}

static void zero_rows(local_addr_t start, dim4 shape, const dim4* stride, int rows) {
  shape.h = rows;
  if (rows > 0) okk_gdma_32bit_set_C_local(start, (x32){.fp32 = 0}, &shape, stride);
}

static void load_input(const Convolution* conv, const Tile* tile, local_addr_t buffer) {
  const Axis* down = &conv->down;
  const int width = conv->across.size, plane = down->size * width;
  const int corner =
      (tile->first.images * conv->input_channels + tile->first.input_channels) * plane +
      tile->across.first;
  const dim4* local = &tile->input_stride;
  dim4 global = {conv->input_channels * plane, plane, width, 1};
  dim4 shape = tile->input_shape;
  if (!conv->folded) {
    okk_gdma_32bit_cpy_S2L(buffer,
                           element_at(conv->param->input_addr, corner + tile->down.first * width),
                           &shape, local, &global);
    return;
  }
  // Each kernel row has its own channels, with one input row for each output row.
  shape.c = tile->size.input_channels;
  global.h *= down->stride;
  for (int copy = 0; copy < conv->copies; ++copy) {
    const unsigned channel = copy * shape.c;
    const local_addr_t to =
        on_npu(channel % kNpus, buffer + channel / kNpus * local->c * kFloatBytes);
    const int top = tile->first.rows * down->stride + copy * down->dilation - down->pad;
    int start = 0, end = tile->size.rows;
    while (start < end && top + start * down->stride < 0) ++start;
    while (start < end && top + (end - 1) * down->stride >= down->size) --end;
    if (end - start < tile->size.rows) {
      zero_rows(to, shape, local, start);
      zero_rows(to + end * local->h * kFloatBytes, shape, local, tile->size.rows - end);
    }
    shape.h = end - start;
    if (shape.h == 0) continue;
    okk_gdma_32bit_cpy_S2L(
        to + start * local->h * kFloatBytes,
        element_at(conv->param->input_addr, corner + (top + start * down->stride) * width), &shape,
        local, &global);
  }
}

INLINE bool only_padding(const Tile* tile) {
  return tile->down.size == 0 || tile->across.size == 0;
}

static void load(const Convolution* conv, const Plan* plan, const Tile* tile) {
  if (tile->new_input && !only_padding(tile)) {
    load_input(conv, tile, buffer_at(&plan->inputs, tile->input_buffer));
  }
  if (tile->new_weights) {
    load_weights(conv->param, buffer_at(&plan->weights, tile->weight_buffer), &tile->first,
                 &tile->size);
  }
}

static void convolve(const Convolution* conv, const Plan* plan, const Tile* tile) {
  const local_addr_t output = buffer_at(&plan->outputs, tile->output_buffer);
  const int channels = computed_channels(tile->size.output_channels);
  if (only_padding(tile)) {
    const dim4 shape = {tile->size.images, channels, tile->size.rows, tile->size.columns};
    okk_bdc_32bit_set_C(output, (x32){.fp32 = 0}, &shape, NULL);
    return;
  }
  const dim4 weight_stride = weight_strides(conv, per_npu(channels));
  const Padding padding = {tile->down.pad_before, tile->down.pad_after, tile->across.pad_before,
                           tile->across.pad_after};
  const dim2 stride = {conv->folded ? 1 : conv->down.stride, conv->across.stride};
  const dim2 dilation = {conv->down.dilation, conv->across.dilation};
  okk_bdc_conv2d(output, buffer_at(&plan->inputs, tile->input_buffer),
                 buffer_at(&plan->weights, tile->weight_buffer), /*bias_addr=*/0,
                 &tile->input_shape, channels, conv->kernel_h, conv->across.kernel,
                 &tile->input_stride, &weight_stride,
                 /*using_bias=*/false, /*result_add=*/tile->first.input_channels > 0, &padding,
                 &stride, &dilation);
}

// One copy for each slot, since neighbouring output channels share an NPU.
static void store(const Convolution* conv, const Plan* plan, const Tile* tile) {
  const Extent *first = &tile->first, *size = &tile->size;
  if (first->input_channels + size->input_channels < conv->input_channels) return;
  const int slots = per_npu(size->output_channels);
  const int width = conv->across.outputs, plane = conv->down.outputs * width;
  const int corner = (first->images * conv->output_channels + first->output_channels) * plane +
                     first->rows * width + first->columns;
  const int local_plane = aligned(size->rows * size->columns);
  const dim4 local = {slots * local_plane, local_plane, size->columns, 1};
  const dim4 global = {conv->output_channels * plane, slots * plane, width, 1};
  for (int slot = 0; slot < slots; ++slot) {
    const dim4 shape = {size->images, divide_up(size->output_channels - slot, slots), size->rows,
                        size->columns};
    okk_gdma_32bit_cpy_L2S(
        element_at(conv->param->output_addr, corner + slot * plane),
        buffer_at(&plan->outputs, tile->output_buffer) + slot * local_plane * kFloatBytes, &shape,
        &global, &local);
  }
}

void conv2d_contest(const void* args) {
  Convolution conv;
  Plan plan;
  choose_convolution(args, &conv);
  make_plan(&conv, &plan);
  Tile tiles[3];
  Tile *done = &tiles[0], *current = &tiles[1], *next = &tiles[2];
  *current = (Tile){.new_input = true, .new_weights = !conv.repacked};
  measure(&conv, &plan.tile, current);

  okk_initialize();
  if (conv.repacked) load_for_repacking(&conv, &plan.weights);
  okk_parallel_start();
  load(&conv, &plan, current);
  if (conv.repacked) repack(&conv, &plan.weights);
  okk_parallel_end();

  for (bool first = true, more = true; more; first = false) {
    okk_parallel_start();
    convolve(&conv, &plan, current);
    if (!first) store(&conv, &plan, done);
    *next = *current;
    more = next_tile(&conv, &plan, next);
    if (more) load(&conv, &plan, next);
    okk_parallel_end();
    Tile* const spare = done;
    done = current;
    current = next;
    next = spare;
  }
  store(&conv, &plan, done);
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(conv2d_contest);
