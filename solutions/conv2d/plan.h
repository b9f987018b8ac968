// Chooses the tile, in closed form: planning runs on the slow CPU.
//
// Weights that fit stay in local memory. Tiles are then short, because the first load and the last
// store overlap nothing, yet long enough to hide the CPU's work on the next one. Other weights are
// loaded again for each tile, so tiles are as large as fit, and slices of the input channels make
// the steps. Those start thin, and grow as fast as the GDMA gets ahead.

#pragma once

#include "convolution.h"

// Each tensor has two halves in banks of their own, and the engines work in opposite ones.
enum {
  kInputs = 0,
  kInputHalf = 2 * kBankBytes,
  kOutputs = 4 * kBankBytes,
  kWeights = 6 * kBankBytes,
  kBankFloats = kBankBytes / kFloatBytes,
};

// A step lasts as long as the CPU takes to issue it, which is longer for each copy of input or
// output, and a share of the job on top.
enum { kStepCycles = 14000, kCopyCycles = 4000, kStepsInLongJob = 48, kImagesTogether = 4 };

// A place in the convolution, or a size.
typedef struct {
  int images, rows, columns, output_channels, input_channels;
} Extent;

typedef struct {
  Extent tile;
  float first_slice, growth;  // Of input channels.
  bool weights_stay;
  bool overlaps;   // False if a single window takes both halves of the inputs' room.
  bool banded;     // See bands.h.
  bool compacted;  // The BDC drops the columns that a stride passes over, which would slow each
                   // step.
} Plan;

INLINE int weights_of_a_slot(const Convolution* conv, int input_channels) {
  return ((input_channels + 1) & -2) * conv->down.kernel * conv->across.kernel;
}

INLINE bool weights_fit(const Convolution* conv) {
  return conv->output_channels <= kMaxChannels &&
         (float)per_npu(conv->output_channels) * weights_of_a_slot(conv, conv->input_channels) <=
             2 * kBankFloats;
}

// The most outputs, and at least one, whose inputs are no more than `inputs`.
INLINE int outputs_within(const Axis* axis, int inputs) {
  if (span_limit(axis, axis->outputs) <= inputs) return axis->outputs;
  return max(min(divide(inputs - axis->extent, axis->stride) + 1, axis->outputs - 1), 1);
}

INLINE int inputs_of(const Axis* axis, int outputs) {
  return min(span_limit(axis, outputs), axis->size);
}

// Equal shares of about `wish`, in whole vectors of outputs if that is near enough.
INLINE int rows_in_tile(int all, int columns, int wish, int most) {
  const int rows = even_share(all, min(wish, most));
  const int multiple = 16 >> (31 - __builtin_clz((columns | 16) & -(columns | 16)));
  const int rounded = min((rows + multiple - 1) & -multiple, all);
  return rounded <= most && 2 * rounded <= 3 * rows ? rounded : rows;
}

INLINE void make_plan(const Convolution* conv, Plan* plan) {
  const Axis *down = &conv->down, *across = &conv->across;
  Extent* tile = &plan->tile;
  const bool stays = plan->weights_stay;
  const int thinnest = weights_of_a_slot(conv, min(conv->input_channels, kNpus));
  int slots = per_npu(conv->output_channels);
  if (!stays) slots = even_share(slots, min(divide(kBankFloats, thinnest), kMaxChannels / kNpus));
  tile->output_channels = min(slots * kNpus, conv->output_channels);

  // The room for one channel of the output and of the input.
  plan->compacted = across->kernel == 1 && across->stride > 1 && conv->input_channels >= 8 &&
                    (conv->param->pad_left | conv->param->pad_right) == 0;
  const int output_room = divide(kBankFloats, slots) & -32;
  const int band_padding = 2 * down->kernel * 32;
  plan->banded = down->stride == 1 && down->dilation >= 4 && down->pad > 0 &&
                 across->outputs >= 16 && output_room >= 4 * band_padding;
  const int padding = plan->banded ? band_padding : 0;
  const int window = aligned(down->extent * (across->extent + across->stride));
  int input_floats = plan->compacted ? kBankFloats : 2 * kBankFloats;
  plan->overlaps = window <= input_floats;
  if (!plan->overlaps) input_floats *= 2;
  // Rearranged weights take all their channels at once. Others that stay take what leaves long
  // rows.
  int input_slots = stays ? min(per_npu(conv->input_channels), kMaxChannels / kNpus) : 1;
  if (!conv->repacked && input_slots > 1) {
    input_slots =
        max(min(input_slots, divide(input_floats, window + 4 * down->extent * across->size)), 1);
  }
  const int input_room = divide(input_floats, input_slots) & -32;

  const int most_columns = outputs_within(across, min(divide(input_room, down->extent), kMaxSide));
  tile->columns = even_share(across->outputs, min(most_columns, output_room - padding));
  const int width = inputs_of(across, tile->columns);
  const int most_rows = min(outputs_within(down, min(divide(input_room, width), kMaxSide)),
                            divide(output_room - padding, tile->columns));
  const float cycles = cycles_of(&conv->as);
  const int copies = (conv->as.copies > 1 ? conv->param->IC : 1) + conv->as.phases;
  const float share =
      stays ? (kStepCycles + copies * kCopyCycles) / cycles + 1.0F / kStepsInLongJob : 1;
  const int wish = (share < 1 ? share : 1) * conv->images * down->outputs + 1;
  // Folded rows at the edge take commands of their own, which several images can share.
  const int together =
      conv->as.copies > 1 && conv->param->pad_top > 0 ? min(conv->images, kImagesTogether) : 1;
  tile->rows = rows_in_tile(down->outputs, tile->columns, divide_up(wish, together), most_rows);
  const int plane = aligned(inputs_of(down, tile->rows) * width);
  tile->images = 1;
  if (together > 1 || wish >= 2 * down->outputs) {
    const int fitting = min(divide(input_room, plane),
                            divide(output_room, aligned(tile->rows * tile->columns) + padding));
    tile->images =
        even_share(conv->images, min(fitting, max(together, divide(wish, down->outputs))));
  }

  int most = input_slots * kNpus;
  plan->first_slice = most;
  plan->growth = 1;
  if (!stays) {
    most = min(min(divide(input_floats, tile->images * plane) * kNpus, kMaxChannels),
               divide(kBankFloats, slots * thinnest) * kNpus);
    // Each slice adds to the output once more, and the first is loaded while the BDC waits.
    const int taps = down->kernel * across->kernel;
    plan->first_slice = __builtin_sqrtf(12.0F * conv->input_channels / taps);
    const float weights = (float)conv->output_channels * conv->input_channels * taps;
    const float ratio = conv->as.compute / (conv->as.transfer + weights / 6);
    if (ratio > 1) plan->growth = ratio < 2 ? ratio : 2;
  }
  tile->input_channels = most;
}
