// The matmul that all kernels here share. A core takes its tiles one step at a time: it loads a
// block of A and one of B into L1, multiplies them slice by slice, and stores a finished tile.
//
// Each buffer has two flags, with the buffer's number as their id: its filler tells its user that
// it is full, and the user tells the filler that it is free.

#ifndef SKELETON_H
#define SKELETON_H

#include "plan.h"

// Where an operand's block stands in L1.
typedef struct {
  int slot;
  bool kept;  // From the previous tile, so that it needs no load.
} Place;

typedef struct {
  Block tile;
  int round;
  int done;   // Steps of the tile before this one.
  int index;  // Along K.
  int buffer;
  Place a, b;
} Step;

// The L0 buffers that are next in turn.
typedef struct {
  int operands, sums;
} Turns;

static inline int next_of(int index, int count) { return index + 1 == count ? 0 : index + 1; }

// Makes `to` wait for all that `from` was given so far.
static inline void hand_over(cube_pipe_t from, cube_pipe_t to) {
  cube_set_flag(from, to, 7);
  cube_wait_flag(from, to, 7);
}

static inline Step first_step(const Plan* plan, const cube_core_t* core) {
  return (Step){.tile = plan->pick_tile(plan, core, 0),
                .index = plan->first_step ? plan->first_step(plan, core) : 0};
}

static inline void advance_place(const Plan* plan, const Operand* operand, Place* place) {
  // A resident operand has a slot for each step, so its slots come round again with each tile.
  if (!place->kept || plan->steps > 1) place->slot = next_of(place->slot, operand->l1_slots);
}

static inline void advance(const Plan* plan, const cube_core_t* core, Step* step) {
  step->index = next_of(step->index, plan->steps);
  step->buffer = next_of(step->buffer, plan->l1_buffers);
  step->done = next_of(step->done, plan->steps);
  if (step->done == 0) {
    const Block last = step->tile;
    step->tile = plan->pick_tile(plan, core, ++step->round);
    step->a.kept = plan->a.resident && step->tile.row == last.row;
    step->b.kept = plan->b.resident && step->tile.column == last.column;
  }
  advance_place(plan, &plan->a, &step->a);
  advance_place(plan, &plan->b, &step->b);
}

static inline int depth_of(const Plan* plan, const Step* step) {
  return min(plan->step_k, plan->k - step->index * plan->step_k);
}

static inline unsigned int l1_address(const Operand* operand, Place place) {
  return operand->l1_start + place.slot * operand->l1_slot_bytes;
}

static void copy_converting(const Operand* operand, unsigned int l1, const Block* block) {
  const Matrix* matrix = &operand->read;
  // The instruction cannot hold a longer stride.
  const int rows = matrix->stride < 65536 ? block->rows : 1;
  for (int row = 0; row < block->rows; row += rows) {
    cube_gm_to_l1_nd2nz(l1 + 32 * row, address_of(matrix, block->row + row, block->column), rows,
                        block->columns, matrix->stride, round_16(block->rows));
  }
}

static inline void load_block(const Operand* operand, Place place, int start, int size, int k,
                              int depth) {
  if (place.kept) return;
  const Block block =
      operand->k_in_rows ? (Block){start, k, size, depth} : (Block){k, start, depth, size};
  operand->copy_in(operand, l1_address(operand, place), &block);
}

static inline void load(const Plan* plan, const Step* step) {
  const int k = step->index * plan->step_k, depth = depth_of(plan, step);
  cube_wait_flag(CUBE_MTE1, CUBE_MTE2, step->buffer);
  load_block(&plan->a, step->a, step->tile.row, step->tile.rows, k, depth);
  load_block(&plan->b, step->b, step->tile.column, step->tile.columns, k, depth);
  cube_set_flag(CUBE_MTE2, CUBE_MTE1, step->buffer);
}

static inline void store(const Plan* plan, const Block* tile, unsigned int l0c) {
  const int halves = plan->c_type == CUBE_FP32 ? 2 : 1;  // In an element.
  hand_over(CUBE_MAC, CUBE_FIXPIPE);
  cube_fixpipe(address_of(&plan->stored, halves * tile->row, halves * tile->column), l0c,
               tile->rows, tile->columns, plan->stored.stride, plan->c_type);
}

static inline void multiply(const Plan* plan, const Step* step, Turns* turns) {
  const Operand *a = &plan->a, *b = &plan->b;
  const int m = step->tile.rows, n = step->tile.columns, depth = depth_of(plan, step);
  const int a_pitch = round_16(a->k_in_rows ? m : depth);
  const int b_pitch = round_16(b->k_in_rows ? n : depth);
  const unsigned int l0c = turns->sums * 4 * plan->tile_m * plan->tile_n;
  if (step->done == 0) cube_wait_flag(CUBE_FIXPIPE, CUBE_MAC, turns->sums);
  cube_wait_flag(CUBE_MTE2, CUBE_MTE1, step->buffer);
  for (int k = 0; k < depth; k += plan->slice_k) {
    const int slice = min(plan->slice_k, depth - k);
    const unsigned int l0a = turns->operands * 2 * plan->tile_m * plan->slice_k;
    const unsigned int l0b = turns->operands * 2 * plan->tile_n * plan->slice_k;
    cube_wait_flag(CUBE_MAC, CUBE_MTE1, turns->operands);
    cube_l1_to_l0a(l0a, l1_address(a, step->a) + k * (a->k_in_rows ? 2 * a_pitch : 32), m, slice,
                   a_pitch, !a->k_in_rows);
    cube_l1_to_l0b(l0b, l1_address(b, step->b) + k * (b->k_in_rows ? 2 * b_pitch : 32), slice, n,
                   b_pitch, b->k_in_rows);
    hand_over(CUBE_MTE1, CUBE_MAC);
    cube_mmad(l0c, l0a, l0b, m, slice, n, step->done > 0 || k > 0);
    cube_set_flag(CUBE_MAC, CUBE_MTE1, turns->operands);
    turns->operands = next_of(turns->operands, plan->l0_buffers);
  }
  cube_set_flag(CUBE_MTE1, CUBE_MTE2, step->buffer);
  if (step->done + 1 < plan->steps) return;
  store(plan, &step->tile, l0c);
  cube_set_flag(CUBE_FIXPIPE, CUBE_MAC, turns->sums);
  turns->sums = next_of(turns->sums, plan->l0c_buffers);
}

static void load_then_multiply(const Plan* plan, const cube_core_t* core) {
  Turns turns = {0};
  for (Step step = first_step(plan, core); step.tile.rows > 0; advance(plan, core, &step)) {
    load(plan, &step);
    multiply(plan, &step, &turns);
  }
}

// The cores take the tiles in turn, row by row.
static Block row_order(const Plan* plan, const cube_core_t* core, int round) {
  const int index = round * core->count + core->id;
  return tile_at(plan, index / plan->tile_columns, index % plan->tile_columns);
}

// All buffers start free, and no flag may stay set at the end.
static void for_free_flags(const Plan* plan, void (*call)(cube_pipe_t, cube_pipe_t, int)) {
  for (int i = 0; i < plan->l1_buffers; ++i) call(CUBE_MTE1, CUBE_MTE2, i);
  for (int i = 0; i < plan->l0_buffers; ++i) call(CUBE_MAC, CUBE_MTE1, i);
  for (int i = 0; i < plan->l0c_buffers; ++i) call(CUBE_FIXPIPE, CUBE_MAC, i);
}

static inline bool repacks(const Plan* plan) { return plan->a.repack || plan->b.repack; }

static void on_cube_core(const cube_core_t* core) {
  const Plan* plan = (const Plan*)core->argument;
  if (repacks(plan)) cube_barrier();
  for_free_flags(plan, cube_set_flag);
  plan->run_steps(plan, core);
  for_free_flags(plan, cube_wait_flag);
  if (plan->finish) cube_barrier();
}

static void on_vector_core(const cube_core_t* core) {
  const Plan* plan = (const Plan*)core->argument;
  if (plan->a.repack) plan->a.repack(&plan->a, core);
  if (plan->b.repack) plan->b.repack(&plan->b, core);
  if (repacks(plan)) cube_barrier();
  if (plan->finish) {
    cube_barrier();
    plan->finish(plan, core);
  }
}

static inline Operand operand_of(cube_address_t address, int size, int k, bool k_in_rows) {
  const Matrix matrix =
      k_in_rows ? (Matrix){address, size, k, k} : (Matrix){address, k, size, size};
  return (Operand){matrix, matrix, k_in_rows, .copy_in = copy_converting};
}

// All cores, the recommended tile, and up to `buffers` buffers at each level.
static inline Plan standard_plan(const Arguments* args, int buffers) {
  const Matrix c = {args->c, args->m, args->n, args->n};
  Plan plan = {.m = args->m,
               .k = args->k,
               .n = args->n,
               .a = operand_of(args->a, args->m, args->k, !args->a_column_major),
               .b = operand_of(args->b, args->n, args->k, args->b_column_major),
               .c = c,
               .stored = c,
               .cores = cube_property(CUBE_CORES),
               .pick_tile = row_order,
               .run_steps = load_then_multiply};
  set_tiles(&plan, TILE_M, TILE_N, STEP_K, SLICE_K);
  const bool tiles_fit = set_buffers(&plan, buffers);
  OKKERNEL_ASSERT(tiles_fit);
  return plan;
}

static inline void launch(Plan* plan) {
  plan->b.l1_start = plan->a.l1_slots * plan->a.l1_slot_bytes;
  const bool mixed = repacks(plan) || plan->finish;
  const int cores = mixed ? plan->cores : min(plan->cores, tile_count(plan));
  cube_launch(on_cube_core, mixed ? on_vector_core : NULL, cores, plan->workspace_bytes, plan,
              sizeof *plan);
}

#endif  // SKELETON_H
