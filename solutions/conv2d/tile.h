// The walk over the tiles. Input channels go round fastest, so an output is complete before the
// next one starts.

#pragma once

#include "plan.h"

typedef struct {
  Extent first, size;
  Span down, across;  // The input that it reads.
  dim4 input_stride;
  local_addr_t input, weights, output;
} Tile;

static void measure(const Convolution* conv, Plan* plan, Tile* tile) {
  const Extent *first = &tile->first, *most = &plan->tile;
  const int slice = min(max((int)(plan->first_slice + 32) & -kNpus, kNpus), most->input_channels);
  if (slice < most->input_channels) plan->first_slice *= plan->growth;
  tile->size = (Extent){min(most->images, conv->images - first->images),
                        min(most->rows, conv->down.outputs - first->rows),
                        min(most->columns, conv->across.outputs - first->columns),
                        min(most->output_channels, conv->output_channels - first->output_channels),
                        min(slice, conv->input_channels - first->input_channels)};
  tile->down = input_span(&conv->down, first->rows, tile->size.rows);
  tile->across = input_span(&conv->across, first->columns, tile->size.columns);
  const int plane = aligned(tile->down.size * tile->across.size);
  tile->input_stride =
      (dim4){per_npu(tile->size.input_channels) * plane, plane, tile->across.size, 1};
}

INLINE void first_tile(const Convolution* conv, Plan* plan, Tile* tile) {
  Extent* at = &tile->first;  // Zeroing it as a whole would call the slow memset.
  at->images = at->rows = at->columns = at->output_channels = at->input_channels = 0;
  tile->input = kInputs;
  tile->weights = kWeights;
  tile->output = kOutputs;
  measure(conv, plan, tile);
}

// Returns false after the last tile.
INLINE bool next_tile(const Convolution* conv, Plan* plan, const Tile* last, Tile* tile) {
  const Extent* step = &plan->tile;
  Extent* at = &tile->first;
  *at = last->first;
  tile->output = last->output;
  if (!advance(&at->input_channels, last->size.input_channels, conv->input_channels)) {
    tile->output ^= kBankBytes;
    if (!advance(&at->output_channels, step->output_channels, conv->output_channels) &&
        !advance(&at->columns, step->columns, conv->across.outputs) &&
        !advance(&at->rows, step->rows, conv->down.outputs) &&
        !advance(&at->images, step->images, conv->images)) {
      return false;
    }
  }
  tile->input = plan->overlaps ? last->input ^ kInputHalf : kInputs;
  if (plan->weights_stay) {
    const int skipped =
        per_npu(conv->output_channels) * weights_of_a_slot(conv, at->input_channels);
    tile->weights = kWeights + skipped * kFloatBytes;
  } else {
    tile->weights = last->weights ^ kBankBytes;
  }
  measure(conv, plan, tile);
  return true;
}
