// The plan of a launch, which the host makes and every core follows. C is cut into tiles, and a
// tile is summed in steps along K. A technique is a small change to the standard plan.

#ifndef PLAN_H
#define PLAN_H

#include "cube.h"

// The vendor's recommended sizes: a tile that fills L0C, and what then fits twice in L1 and L0B.
#ifndef TILE_N
#define TILE_N 256
#endif
#ifndef TILE_M
#define TILE_M (cube_property(CUBE_L0C_BYTES) / 4 / 256)
#endif
#ifndef STEP_K
#define STEP_K 256
#endif
#ifndef SLICE_K
#define SLICE_K 64
#endif

typedef struct {
  int m, k, n;
  int a_column_major, b_column_major;
  cube_address_t c, a, b;
} __attribute__((packed)) Arguments;

// As it lies in global memory: a column-major matrix is its own transpose here.
typedef struct {
  cube_address_t address;
  int rows, columns;
  int stride;  // In elements.
} Matrix;

typedef struct {
  int row, column;
  int rows, columns;
} Block;

typedef struct Operand Operand;
struct Operand {
  Matrix given;
  Matrix read;     // What the cube cores read: the given matrix, or a repacked copy.
  bool k_in_rows;  // Whether a row of the matrix runs along K.
  bool resident;   // Whether all its steps stay in L1 for the next tile.
  int l1_start, l1_slots, l1_slot_bytes;
  // Brings a block into L1 as NZ, with its rows rounded up to 16 as the pitch.
  void (*copy_in)(const Operand* operand, unsigned int l1, const Block* block);
  // Runs on the vector cores first, if it is set.
  void (*repack)(const Operand* operand, const cube_core_t* core);
  int block_rows, block_columns;  // Of a whole step.
};

typedef struct Plan Plan;
struct Plan {
  int m, k, n;
  Operand a, b;
  Matrix c;
  Matrix stored;  // Where the cube cores store C: there, or in a padded copy.
  cube_type_t c_type;
  int tile_m, tile_n;
  int step_k;   // Of a load into L1.
  int slice_k;  // Of a load into L0A and L0B.
  int tile_rows, tile_columns, steps;
  int l1_buffers, l0_buffers, l0c_buffers;
  int cores;
  unsigned int workspace_bytes;
  // The core's tile in a round. One without rows ends its work.
  Block (*pick_tile)(const Plan* plan, const cube_core_t* core, int round);
  // Where the core starts its sums, if not at the first step.
  int (*first_step)(const Plan* plan, const cube_core_t* core);
  void (*run_steps)(const Plan* plan, const cube_core_t* core);
  // Runs on the vector cores last, if it is set.
  void (*finish)(const Plan* plan, const cube_core_t* core);
};

static inline int min(int a, int b) { return a < b ? a : b; }
static inline int max(int a, int b) { return a > b ? a : b; }
static inline int ceil_div(int value, int step) { return (value + step - 1) / step; }
static inline int round_up(int value, int step) { return ceil_div(value, step) * step; }
static inline int round_16(int value) { return (value + 15) & ~15; }

static inline cube_address_t address_of(const Matrix* matrix, int row, int column) {
  return matrix->address + 2 * ((cube_address_t)row * matrix->stride + column);
}

// One of the blocks that a matrix falls into. Those at its edges are smaller.
static inline Block block_at(const Matrix* matrix, int rows, int columns, int down, int across) {
  const int row = down * rows, column = across * columns;
  return (Block){row, column, min(rows, matrix->rows - row),
                 min(columns, matrix->columns - column)};
}

static inline Block tile_at(const Plan* plan, int down, int across) {
  return block_at(&plan->c, plan->tile_m, plan->tile_n, down, across);
}

static inline int tile_count(const Plan* plan) { return plan->tile_rows * plan->tile_columns; }

// Room for a matrix of fp16 elements.
static inline cube_address_t take_workspace(Plan* plan, int rows, int stride) {
  const long long bytes = 2LL * rows * stride;
  OKKERNEL_ASSERT(plan->workspace_bytes + bytes <= CUBE_MAX_WORKSPACE_BYTES);
  const cube_address_t address = CUBE_WORKSPACE + plan->workspace_bytes;
  plan->workspace_bytes += round_up(bytes, 512);
  return address;
}

static inline void size_operand(Operand* operand, int tile_size, int step_k) {
  operand->block_rows = operand->k_in_rows ? tile_size : step_k;
  operand->block_columns = operand->k_in_rows ? step_k : tile_size;
  operand->l1_slot_bytes = 2 * tile_size * step_k;
}

// Sizes are multiples of 16. They shrink to those of the matrices.
static inline void set_tiles(Plan* plan, int tile_m, int tile_n, int step_k, int slice_k) {
  plan->tile_m = min(tile_m, round_16(plan->m));
  plan->tile_n = min(tile_n, round_16(plan->n));
  plan->step_k = min(step_k, round_16(plan->k));
  plan->slice_k = min(slice_k, plan->step_k);
  plan->tile_rows = ceil_div(plan->m, plan->tile_m);
  plan->tile_columns = ceil_div(plan->n, plan->tile_n);
  plan->steps = ceil_div(plan->k, plan->step_k);
  size_operand(&plan->a, plan->tile_m, plan->step_k);
  size_operand(&plan->b, plan->tile_n, plan->step_k);
}

typedef struct {
  int l1, l0a, l0b, l0c;
} Capacities;

// Only the launch plan may call it. It asks the chip once, because asking is slow to simulate.
static inline const Capacities* capacities(void) {
  static Capacities bytes;
  if (bytes.l1 == 0) {
    bytes = (Capacities){cube_property(CUBE_L1_BYTES), cube_property(CUBE_L0A_BYTES),
                         cube_property(CUBE_L0B_BYTES), cube_property(CUBE_L0C_BYTES)};
  }
  return &bytes;
}

// Gives each level as many buffers as wanted, or as fit. Returns whether one fits everywhere.
static inline bool set_buffers(Plan* plan, int wanted) {
  const Capacities* bytes = capacities();
  plan->l1_buffers = min(wanted, bytes->l1 / (plan->a.l1_slot_bytes + plan->b.l1_slot_bytes));
  plan->l0_buffers =
      min(wanted, min(bytes->l0a / plan->tile_m, bytes->l0b / plan->tile_n) / (2 * plan->slice_k));
  plan->l0c_buffers = min(wanted, bytes->l0c / (4 * plan->tile_m * plan->tile_n));
  plan->a.l1_slots = plan->b.l1_slots = plan->l1_buffers;
  return plan->l1_buffers > 0 && plan->l0_buffers > 0 && plan->l0c_buffers > 0;
}

#endif  // PLAN_H
