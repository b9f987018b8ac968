// Loads a right matrix whose rows are no multiple of a burst, 16 floats, in runs that are.
//
// A channel takes a group of 2, 4, 8 or 16 neighbouring rows as an image of that height, and the
// kernel is as high. Weights come in pairs of channels, so the BDC first puts each term of a left
// row beside its partner from the next group. With groups of two:
//
//   channel 0   | b0 |      channel 1   | b2 |       a0 a1 a2 a3  becomes  (a0 a2) (a1 a3)
//               | b1 |                  | b3 |
//
// That pays with few rows, where the kernel waits for the right matrix.

#ifndef WHOLE_BURSTS_H
#define WHOLE_BURSTS_H

#include "convolution_tiles.h"

enum { PAIRED_WEIGHTS = LEFT_START + LEFT_HALF, LAST_SLICE_FLOATS = 24576 };

// The binary logarithm of the rows in a group.
INLINE int group_bits(const Job* job) {
  return __builtin_clz(job->n & -job->n) - __builtin_clz(LANES);
}

// The groups must pair up, and the limits let the first slice fit in a half.
INLINE bool suits_whole_bursts(const Job* job) {
  const unsigned floats = job->k * job->n;
  return job->m <= NPUS && job->n % LANES != 0 && job->n < 1024 && job->k < 8192 &&
         floats % (2 * LANES) == 0 && floats >= 16384 && floats <= 3 << 19;
}

// Slices shrink, so that the last product, which overlaps nothing, is short. They count groups.
INLINE int load_groups(local_addr_t to, global_addr_t from, int rest, int group_floats, int least) {
  const int slice = smaller(rest, ((rest * 9 >> 4) + least) & -2);
  okk_gdma_32bit_cpy_S2L(to, from, &(dim4){1, slice, 1, group_floats}, NULL, NULL);
  return slice;
}

static void multiply_in_whole_bursts(const Job* job) {
  okk_gdma_32bit_cpy_S2L(LEFT_START, job->left, &(dim4){1, job->m, 1, job->k}, NULL, NULL);
  const int bits = group_bits(job), group = 1 << bits, groups = job->k >> bits;
  const int group_floats = job->n << bits;
  const int least = 2 + quotient(LAST_SLICE_FLOATS / 2, group_floats);
  okk_parallel_start();
  int slice = load_groups(RIGHT_START, job->right, groups, group_floats, least);
  copy_floats(PAIRED_WEIGHTS, LEFT_START, &(dim4){2, job->m, group, groups >> 1},
              &(dim4){1, 0, groups, 2}, &(dim4){group, 0, 1, 2 * group});
  okk_parallel_end();

  const dim4 pair_stride = {1, 0, groups >> 1, 1};
  dim4 image = {1, 0, group, job->n};
  for (int done = 0, half = RIGHT_START; done < groups; done += image.c, half ^= RIGHT_HALF) {
    image.c = slice;
    const int loaded = done + slice;
    if (loaded < groups) {
      okk_parallel_start();
      slice = load_groups(half ^ RIGHT_HALF, element_address(job->right, group_floats, loaded, 0),
                          groups - loaded, group_floats, least);
    }
    okk_bdc_conv2d(OUTPUT_START, half, PAIRED_WEIGHTS + done * FLOAT_BYTES, /*bias_addr=*/0, &image,
                   job->m, group, 1, NULL, &pair_stride, /*using_bias=*/false,
                   /*result_add=*/done > 0, NULL, NULL, NULL);
    if (loaded < groups) okk_parallel_end();
  }
  okk_gdma_32bit_cpy_L2S(job->output, OUTPUT_START, &(dim4){1, job->m, 1, job->n}, NULL, NULL);
}

#endif  // WHOLE_BURSTS_H
