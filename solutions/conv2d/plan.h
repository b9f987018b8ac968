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

enum { kWeightsPerCycle = 6 };  // They load in short runs.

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

// The floats of one output channel, which takes a slot on its NPU.
INLINE int weights_of_a_slot(const Convolution* conv, int input_channels) {
  return ((input_channels + 1) & -2) * conv->down.kernel * conv->across.kernel;
}

// For a round of input channels, which is one for each NPU.
INLINE int weights_of_a_round(const Convolution* conv) {
  return weights_of_a_slot(conv, min(conv->input_channels, kNpus));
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

// The floats that one channel may take in a half, over all the images of a tile.
typedef struct {
  int input, output;
  int padding;       // That an image's bands may add to its output.
  int input_floats;  // Of all channels together.
} Room;

// Chooses the tile's channels, and so the room of each.
INLINE Room plan_channels(const Convolution* conv, Plan* plan) {
  const Axis *down = &conv->down, *across = &conv->across;
  int slots = per_npu(conv->output_channels);
  if (!plan->weights_stay) {
    const int fitting = divide(kBankFloats, weights_of_a_round(conv));
    slots = even_share(slots, min(fitting, kMaxChannels / kNpus));
  }
  plan->tile.output_channels = min(slots * kNpus, conv->output_channels);
  const int output = divide(kBankFloats, slots) & -32, band_padding = 2 * down->kernel * 32;
  plan->banded = down->stride == 1 && down->dilation >= 4 && down->pad > 0 &&
                 across->outputs >= 16 && output >= 4 * band_padding;

  // The compacted input takes the second bank of its half.
  plan->compacted = across->kernel == 1 && across->stride > 1 && conv->input_channels >= 8 &&
                    (conv->param->pad_left | conv->param->pad_right) == 0;
  int floats = plan->compacted ? kBankFloats : 2 * kBankFloats;
  const int window = aligned(down->extent * (across->extent + across->stride));
  plan->overlaps = window <= floats;
  if (!plan->overlaps) floats *= 2;

  // Rearranged weights take all their input channels at once. Others that stay take as many as
  // leave room for a few whole rows.
  int rounds = plan->weights_stay ? min(per_npu(conv->input_channels), kMaxChannels / kNpus) : 1;
  if (!conv->repacked && rounds > 1) {
    rounds = max(min(rounds, divide(floats, window + 4 * down->extent * across->size)), 1);
  }
  plan->first_slice = plan->tile.input_channels = rounds * kNpus;
  plan->growth = 1;
  return (Room){divide(floats, rounds) & -32, output, plan->banded ? band_padding : 0, floats};
}

// The output rows, over all images, that make a step of the right length.
INLINE int wanted_rows(const Convolution* conv, const Plan* plan) {
  const int rows = conv->images * conv->down.outputs;
  if (!plan->weights_stay) return rows;
  const int copies = (conv->as.copies > 1 ? conv->param->IC : 1) + conv->as.phases;
  const float share =
      (kStepCycles + copies * kCopyCycles) / cycles_of(&conv->as) + 1.0F / kStepsInLongJob;
  return share < 1 ? (int)(share * rows) + 1 : rows;
}

// Chooses the tile's columns, rows and images. Returns the floats that an input channel takes.
INLINE int plan_pixels(const Convolution* conv, const Room* room, int wish, Extent* tile) {
  const Axis *down = &conv->down, *across = &conv->across;
  const int most_columns = outputs_within(across, min(divide(room->input, down->extent), kMaxSide));
  tile->columns = even_share(across->outputs, min(most_columns, room->output - room->padding));
  const int width = inputs_of(across, tile->columns);
  const int most_rows = min(outputs_within(down, min(divide(room->input, width), kMaxSide)),
                            divide(room->output - room->padding, tile->columns));
  // Folded rows at the edge take commands of their own, which several images can share.
  const bool has_edges = conv->as.copies > 1 && conv->param->pad_top > 0;
  const int together = has_edges ? min(conv->images, kImagesTogether) : 1;
  tile->rows = rows_in_tile(down->outputs, tile->columns, divide_up(wish, together), most_rows);
  const int plane = aligned(inputs_of(down, tile->rows) * width);
  tile->images = 1;
  if (together > 1 || wish >= 2 * down->outputs) {
    const int output = aligned(tile->rows * tile->columns) + room->padding;
    const int fitting = min(divide(room->input, plane), divide(room->output, output));
    tile->images =
        even_share(conv->images, min(fitting, max(together, divide(wish, down->outputs))));
  }
  return tile->images * plane;
}

// Each slice adds to the output once more, and the first is loaded while the BDC waits. The square
// root balances the two.
INLINE void plan_slices(const Convolution* conv, int fitting_rounds, Plan* plan) {
  const int weights = per_npu(plan->tile.output_channels) * weights_of_a_round(conv);
  const int rounds = min(fitting_rounds, divide(kBankFloats, weights));
  plan->tile.input_channels = min(rounds * kNpus, kMaxChannels);
  const int taps = conv->down.kernel * conv->across.kernel;
  plan->first_slice = __builtin_sqrtf(12.0F * conv->input_channels / taps);
  const float all_weights = (float)conv->output_channels * conv->input_channels * taps;
  const float ratio = conv->as.compute / (conv->as.transfer + all_weights / kWeightsPerCycle);
  if (ratio > 1) plan->growth = ratio < 2 ? ratio : 2;
}

INLINE void make_plan(const Convolution* conv, Plan* plan) {
  const Room room = plan_channels(conv, plan);
  const int channel_floats = plan_pixels(conv, &room, wanted_rows(conv, plan), &plan->tile);
  if (!plan->weights_stay) plan_slices(conv, divide(room.input_floats, channel_floats), plan);
}
