// Prefix sum: a channel is scanned by adding it to itself, shifted by 1, 2, 4 and so on.
//
// Where there are enough rows, each is a channel. Otherwise a row is cut into a piece for each NPU,
// and the pieces' totals cross the NPUs through the workspace.

#include <stddef.h>

#include "okk_arithmetic.h"

typedef struct {
  int rows, columns;
  unsigned long long output_addr, input_addr, scratch_addr;
} __attribute__((packed)) param_t;

enum {
  kData = 0,
  kTotals = 4 * kBankBytes,
  kCarries = 6 * kBankBytes,
  kDataFloats = kTotals / kFloatBytes,
  kScratchRow = 2 * kNpus,  // 64 zeros, and then the totals of a row's pieces.
  kScratchRows = 65536 / kScratchRow,
  kBurstFloats = 16,
  kShortRow = 1024,  // Cutting it would save less than the exchange costs.
  kLongRow = 16384,
};

INLINE void scan(const dim4* tile, const dim4* stride) {
  dim4 rest = *tile;
  for (int shift = 1; shift < tile->w; shift *= 2) {
    const local_addr_t later = kData + shift * kFloatBytes;
    rest.w = tile->w - shift;
    okk_bdc_add(later, later, kData, &rest, stride, stride, stride);
  }
}

INLINE void scan_whole_rows(const param_t* p) {
  const int columns = p->columns;
  const dim4 stride = {0, aligned(columns), 0, 1};
  const int tile_rows = min(divide(kDataFloats, stride.c) * kNpus, kMaxChannels);
  for (int row = 0; row < p->rows; row += tile_rows) {
    const dim4 tile = {1, min(tile_rows, p->rows - row), 1, columns};
    okk_gdma_32bit_cpy_S2L(kData, element_at(p->input_addr, row * columns), &tile, NULL, NULL);
    scan(&tile, &stride);
    okk_gdma_32bit_cpy_L2S(element_at(p->output_addr, row * columns), kData, &tile, NULL, NULL);
  }
}

// Adds to each piece the totals of those before it. NPU i loads the 64 floats from place i of a
// scratch row, which are 64 - i zeros and the first i totals.
INLINE void add_carries(global_addr_t scratch, const dim4* tile, const dim4* stride) {
  const dim4 ends = {tile->n, tile->c - 1, 1, 1}, windows = {tile->n, tile->c, 1, kNpus};
  const dim4 in_scratch = {kScratchRow, 1, 0, 1}, same_float = {aligned(1), 0, 0, 0};
  okk_gdma_32bit_cpy_L2S(element_at(scratch, kNpus), kData + (tile->w - 1) * kFloatBytes, &ends,
                         &in_scratch, stride);
  okk_gdma_32bit_cpy_S2L(kTotals, scratch, &windows, NULL, &in_scratch);
  okk_bdc_avg_pool2d(kCarries, kTotals, &windows, 1, kNpus, NULL, NULL);
  okk_bdc_mac_C(kData, kCarries, kNpus, tile, stride, &same_float);  // 64 times the mean.
}

// Here n counts the rows and c the pieces. A shorter last piece has copies of its own.
INLINE void scan_pieces(const param_t* p) {
  const int columns = p->columns, piece = (per_npu(columns) + kBurstFloats - 1) & -kBurstFloats;
  const int pieces = divide(columns, piece), covered = pieces * piece;
  const dim4 stride = {aligned(piece), 0, 0, 1}, in_matrix = {columns, piece, 0, 1};
  const int tile_rows = min(min(divide(kDataFloats, stride.n), kScratchRows), p->rows);
  const local_addr_t last_data = on_npu(pieces, kData);
  for (int row = 0; row < p->rows; row += tile_rows) {
    const int rows = min(tile_rows, p->rows - row);
    const dim4 full = {rows, pieces, 1, piece}, last = {rows, 1, 1, columns - covered};
    const dim4 tile = {rows, pieces + (last.w > 0), 1, piece};
    const global_addr_t input = element_at(p->input_addr, row * columns);
    const global_addr_t output = element_at(p->output_addr, row * columns);
    okk_gdma_32bit_cpy_S2L(kData, input, &full, NULL, &in_matrix);
    if (last.w)
      okk_gdma_32bit_cpy_S2L(last_data, element_at(input, covered), &last, &stride, &in_matrix);
    if (row == 0) {
      const dim4 scratch = {1, 1, rows, kScratchRow};
      okk_gdma_32bit_set_C_system(p->scratch_addr, (x32){.fp32 = 0}, &scratch, NULL);
    }
    scan(&tile, &stride);
    add_carries(p->scratch_addr, &tile, &stride);
    okk_gdma_32bit_cpy_L2S(output, kData, &full, &in_matrix, NULL);
    if (last.w)
      okk_gdma_32bit_cpy_L2S(element_at(output, covered), last_data, &last, &in_matrix, &stride);
  }
}

void prefix_sum_contest(const void* args) {
  const param_t* p = args;
  okk_initialize();
  if (p->columns <= (p->rows < kNpus / 2 ? kShortRow : kLongRow)) {
    scan_whole_rows(p);
  } else {
    scan_pieces(p);
  }
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(prefix_sum_contest);
