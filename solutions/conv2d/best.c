// conv2d as a pipeline of tiles: while one is convolved, the next is loaded and the last stored.
//
//   convolution.h  stacks images, or folds and interleaves rows, so that few channels fill the chip
//   plan.h         chooses the tile, and lays out local memory
//   tile.h         walks the tiles
//   bands.h        skips the kernel rows that meet only padding
//   weights.h      loads the weights in long runs
//   transfers.h    loads the input and stores the output

#include "transfers.h"
#include "weights.h"

// Under a kernel one column wide, a stride makes each step of the convolution as many times slower.
// Gathering the columns once, on all NPUs side by side, costs next to nothing.
INLINE void compact_columns(const Convolution* conv, const Tile* tile) {
  const dim4* dense = &tile->input_stride;
  const dim4 shape = {tile->size.images, tile->size.input_channels, tile->down.size,
                      tile->size.columns};
  okk_bdc_add_C(tile->input + kBankBytes, tile->input, 0, &shape,
                &(dim4){dense->n, dense->c, shape.w, 1},
                &(dim4){dense->n, dense->c, dense->h, conv->across.stride});
}

static void convolve_band(const Convolution* conv, const Plan* plan, const Tile* tile,
                          const Band* band) {
  const Extent* size = &tile->size;
  const int channels = computed_channels(size->output_channels);
  if (band->taps == 0 || tile->across.size == 0) {  // Only padding. A xor makes zeros of anything.
    const dim4 shape = {size->images, channels, band->rows, size->columns};
    return okk_bdc_32bit_xor(band->output, band->output, band->output, &shape, NULL, NULL, NULL);
  }
  dim4 input_stride = tile->input_stride;
  dim2 stride = {conv->down.stride, conv->across.stride};
  local_addr_t input = tile->input;
  if (plan->compacted) {
    input += kBankBytes;
    input_stride.h = size->columns;
    stride.w = 1;
  }
  const dim4 shape = {size->images, size->input_channels, band->input.size, input_stride.h};
  const dim4 weight_stride = weight_strides(conv, per_npu(channels));
  const Padding padding = {band->input.pad_before, band->input.pad_after, tile->across.pad_before,
                           tile->across.pad_after};
  okk_bdc_conv2d(band->output, input + band->input.first * input_stride.h * kFloatBytes,
                 tile->weights + band->first_tap * weight_stride.h * 2 * kFloatBytes,
                 /*bias_addr=*/0, &shape, channels, band->taps, conv->across.kernel, &input_stride,
                 &weight_stride,
                 /*using_bias=*/false, /*result_add=*/tile->first.input_channels > 0, &padding,
                 &stride, &(dim2){conv->down.dilation, conv->across.dilation});
}

INLINE void load(const Convolution* conv, const Plan* plan, const Tile* tile) {
  load_input(conv, tile);
  if (!plan->weights_stay) load_weights(conv->param, tile->weights, &tile->first, &tile->size);
}

INLINE void convolve(const Convolution* conv, const Plan* plan, const Tile* tile) {
  if (plan->compacted && tile->down.size > 0) compact_columns(conv, tile);
  for_each_band(conv, plan, tile, convolve_band);
}

static void store(const Convolution* conv, const Plan* plan, const Tile* tile) {
  if (tile->first.input_channels + tile->size.input_channels < conv->input_channels) return;
  for_each_band(conv, plan, tile, store_band);
}

void conv2d_contest(const void* args) {
  Convolution conv;
  Plan plan;
  okk_initialize();
  choose_convolution(args, &conv);
  plan.weights_stay = conv.repacked || weights_fit(&conv);
  if (plan.weights_stay) load_staying_weights(&conv);  // They move while the CPU plans.
  make_plan(&conv, &plan);
  Tile tiles[3];
  Tile *done = &tiles[0], *current = &tiles[1], *next = &tiles[2];
  first_tile(&conv, &plan, current);
  okk_parallel_start();
  load(&conv, &plan, current);
  if (conv.repacked) repack(&conv);
  okk_parallel_end();

  for (bool first = true, more = true; more; first = false) {
    if (plan.overlaps) okk_parallel_start();
    convolve(&conv, &plan, current);
    if (!first) store(&conv, &plan, done);
    more = next_tile(&conv, &plan, current, next);
    if (more) load(&conv, &plan, next);
    if (plan.overlaps) okk_parallel_end();
    Tile* const spare = done;
    done = current;
    current = next;
    next = spare;
  }
  store(&conv, &plan, done);
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(conv2d_contest);
