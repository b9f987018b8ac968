// Tiles M, N and K to suit the NPUs, and moves one tile while another is computed (pipeline.h).
//
// okk_bdc_matmul spreads the columns over the NPUs, and an NPU computes 16 columns at once. So the
// fastest width is the least multiple of 16 that covers the columns with 64 channels.

#include "matrix_layout.h"
#include "pipeline.h"

// As many rows as the halves hold at the greatest width.
enum {
  TILE_ROWS = OUTPUT_HALF / (MAX_WIDTH * FLOAT_BYTES),
  TILE_DEPTH = RIGHT_HALF / (MAX_WIDTH * FLOAT_BYTES),
};

static Plan plan_tiles(const Job* job) {
  const int columns = smaller(job->n, NPUS * MAX_WIDTH);
  const int width = round_up(divide_up(columns, NPUS), LANES);
  const Tile tile = {smaller(job->m, TILE_ROWS), smaller(job->k, TILE_DEPTH), columns};
  return (Plan){tile, tile.rows * row_bytes(MAX_WIDTH), tile.depth * row_bytes(width), width};
}

// The left tile's width does not change the arithmetic, and wide channels load fastest.
static void load_left(const Job* job, UNUSED const Plan* plan, const Step* step) {
  load_tile((Buffer){step->left, MAX_WIDTH}, job->left, job->k, step->rows, step->depth);
}

static void load_right(const Job* job, const Plan* plan, const Step* step) {
  load_tile((Buffer){step->right, plan->width}, job->right, job->n, step->depth, step->columns);
}

static void compute(UNUSED const Job* job, const Plan* plan, const Step* step) {
  multiply_tiles((Buffer){step->output, plan->width}, (Buffer){step->left, MAX_WIDTH},
                 (Buffer){step->right, plan->width}, step->rows, step->depth, step->columns,
                 /*result_add=*/step->depth.start > 0);
}

static void store(const Job* job, const Plan* plan, const Step* step) {
  store_tile((Buffer){step->output, plan->width}, job->output, job->n, step->rows, step->columns);
}

void matmul_contest(const void* args) {
  const Plan plan = plan_tiles(args);
  okk_initialize();
  run_pipeline(args, &plan, load_left, load_right, compute, store);
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(matmul_contest);
