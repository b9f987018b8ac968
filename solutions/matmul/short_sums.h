// For a large output of very short sums, where storing it is nearly all the work. Both inputs stay
// in local memory, so the first store comes after three commands, and the stores never pause.

#ifndef SHORT_SUMS_H
#define SHORT_SUMS_H

#include "convolution.h"

// A piece counts rows on each NPU. The BDC computes four while the GDMA stores one.
enum { SHORT_SUM = 16, PIECE_GROWTH = 4, LARGEST_PIECE = 8 };

INLINE bool has_short_sums(const Job* job) {
  return job->k <= SHORT_SUM && job->m % NPUS == 0 && job->m <= 65536 && job->n >= 512 &&
         job->n <= MAX_IMAGE_WIDTH;
}

// Each NPU takes neighbouring rows, so that the left matrix's short ones join into one run.
static void multiply_short_sums(const Job* job) {
  const int k = job->k, n = job->n, rows = (unsigned)job->m / NPUS, pitch = weights_pitch(k);
  okk_gdma_32bit_cpy_S2L(RIGHT_START, job->right, &(dim4){1, k, 1, n}, NULL, NULL);
  okk_gdma_32bit_cpy_S2L(LEFT_START, job->left, &(dim4){1, NPUS, rows, k}, &(dim4){0, 0, pitch, 1},
                         NULL);
  multiply_aligned(OUTPUT_START, LEFT_START, RIGHT_START, (Tile){NPUS, k, n}, pitch, false);

  const dim4 global = {0, rows * n, n, 1}, local = {0, 0, image_pitch(n), 1};
  dim4 piece = {1, NPUS, 1, n};
  for (int done = 0, half = OUTPUT_START; piece.h > 0; half ^= OUTPUT_HALF) {
    okk_parallel_start();
    okk_gdma_32bit_cpy_L2S(element_address(job->output, n, done, 0), half, &piece, &global, &local);
    done += piece.h;
    piece.h = smaller(smaller(piece.h * PIECE_GROWTH, LARGEST_PIECE), rows - done);
    if (piece.h > 0) {
      multiply_aligned(half ^ OUTPUT_HALF, LEFT_START + done * pitch * FLOAT_BYTES, RIGHT_START,
                       (Tile){piece.h * NPUS, k, n}, pitch, /*result_add=*/false);
    }
    okk_parallel_end();
  }
}

#endif  // SHORT_SUMS_H
