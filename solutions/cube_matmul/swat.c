// SWAT, from Huawei's article "SWAT (Slide Window Adaptive Template)" in cann-samples. A round's
// tiles form a squarish patch of C, not a long row, and so need less input that is not yet in L2.
// A window is four rows of tiles high, and is walked column by column.

#include "skeleton.h"

enum { WINDOW_ROWS = 4 };

static Block window_order(const Plan* plan, const cube_core_t* core, int round) {
  const int index = round * core->count + core->id;
  if (index >= tile_count(plan)) return (Block){0};
  // Rows that are left over join the last window, which would else be too flat.
  const int last_window = max(plan->tile_rows / WINDOW_ROWS - 1, 0);
  const int window = min(index / (WINDOW_ROWS * plan->tile_columns), last_window);
  const int top = window * WINDOW_ROWS;
  const int height = window < last_window ? WINDOW_ROWS : plan->tile_rows - top;
  const int place = index - top * plan->tile_columns;
  // Every other window runs backwards, so that it starts with the columns that were just read.
  const int column = window % 2 ? plan->tile_columns - 1 - place / height : place / height;
  return tile_at(plan, top + place % height, column);
}

static void use_swat(Plan* plan) { plan->pick_tile = window_order; }

#ifndef TECHNIQUE_ONLY
void cube_matmul_contest(const void* args) {
  Plan plan = standard_plan(args, 2);
  use_swat(&plan);
  launch(&plan);
}
OKKERNEL_FUNC_REGISTER(cube_matmul_contest);
#endif
