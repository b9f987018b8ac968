// The double-buffered kernel, changed by the statements in SETUP to match a published experiment.

#define TECHNIQUE_ONLY
#include "padding_nz.c"
#include "preload.c"
#include "resident.c"
#include "shuffle_k.c"
#include "swat.c"

#ifndef SETUP
#define SETUP
#endif
#ifndef CORES_DOWN
#define CORES_DOWN 4
#endif

// The problem's C has no room for it, so it goes to the workspace.
static void store_fp32(Plan* plan) {
  plan->c_type = CUBE_FP32;
  plan->stored.address = take_workspace(plan, plan->m, 2 * plan->n);
}

static void use_one_l1_buffer(Plan* plan) {
  plan->l1_buffers = plan->a.l1_slots = plan->b.l1_slots = 1;
}

// For a mixed launch whose vector cores have no work.
static void repack_nothing(const Operand* operand, const cube_core_t* core) {}

// As if B had been given in NZ.
static void take_b_as_nz(Plan* plan) {
  use_padding_nz(plan, &plan->b);
  plan->b.repack = NULL;
}

// Cuts C into bands of rows, and each band into a rectangle for every core, as the vendor's Matmul
// class does. CORES_DOWN rectangles lie one below the other.
static Block rectangle_in_bands(const Plan* plan, const cube_core_t* core, int round, int bands) {
  const int height = plan->tile_rows / bands / CORES_DOWN;
  const int full_width = ceil_div(plan->tile_columns, core->count / CORES_DOWN);
  const int left = core->id / CORES_DOWN * full_width;
  const int width = min(full_width, plan->tile_columns - left);
  const int band = round / (height * width), place = round % (height * width);
  if (band >= bands) return (Block){0};
  return tile_at(plan, (band * CORES_DOWN + core->id % CORES_DOWN) * height + place % height,
                 left + place / height);
}

static Block rectangles(const Plan* plan, const cube_core_t* core, int round) {
  return rectangle_in_bands(plan, core, round, 1);
}

static Block rectangles_in_two_bands(const Plan* plan, const cube_core_t* core, int round) {
  return rectangle_in_bands(plan, core, round, 2);
}

// Bands of one row of tiles for each core, which are dealt out along their diagonals.
static Block diagonals(const Plan* plan, const cube_core_t* core, int round) {
  return tile_at(plan, round / plan->tile_columns * core->count + core->id,
                 (round + core->id) % plan->tile_columns);
}

// SWAT, but the tiles of a last, partial round are cut into strips, to give more cores work.
static Block split_tail(const Plan* plan, const cube_core_t* core, int round) {
  const int tail = tile_count(plan) % core->count;
  if (tail == 0 || round != tile_count(plan) / core->count) return window_order(plan, core, round);
  const int parts = core->count / tail;
  const cube_core_t owner = {core->id / parts, core->count};
  Block tile = window_order(plan, &owner, round);
  const int height = round_16(ceil_div(tile.rows, parts)), top = core->id % parts * height;
  tile.row += top;
  tile.rows = min(height, tile.rows - top);
  return tile;
}

void cube_matmul_contest(const void* args) {
  Plan whole = standard_plan(args, 2), *plan = &whole;
  SETUP;
  plan->b.l1_start = plan->a.l1_slots * plan->a.l1_slot_bytes;
  cube_launch(on_cube_core, repacks(plan) ? on_vector_core : NULL, plan->cores,
              plan->workspace_bytes, plan, sizeof *plan);
}
OKKERNEL_FUNC_REGISTER(cube_matmul_contest);
