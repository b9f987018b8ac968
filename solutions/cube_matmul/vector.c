// The vector cores in place of the cube, whose 16x16x16 products are mostly padding where a size
// is 1. For K = 1, each row of C is B times a number. For M = 1, C is a weighted sum of the rows of
// B, which is cut along K as well, so that all cores have work. N = 1 is the same, transposed.

#include "chunks.h"

// ---- K = 1.

static void outer_product_chunk(const void* context, const Block* chunk, unsigned int ub) {
  const Plan* plan = context;
  const int width = round_16(chunk->columns);
  const unsigned int a = ub, b = ub + 8192, products = ub + 16384, result = ub + 65536;
  cube_gm_to_ub(a, plan->a.given.address + 2 * chunk->row, 1, 2 * chunk->rows, 0, 0);
  cube_gm_to_ub(b, plan->b.given.address + 2 * chunk->column, 1, 2 * chunk->columns, 0, 0);
  hand_over(CUBE_MTE2, CUBE_VEC);
  for (int row = 0; row < chunk->rows; ++row) {
    cube_vec_mac(products + 4 * row * width, b, a + 2 * row, 1, width, 0, false);
  }
  cube_vec_cast(result, products, chunk->rows * width);
  hand_over(CUBE_VEC, CUBE_MTE3);
  cube_ub_to_gm(address_of(&plan->c, chunk->row, chunk->column), result, chunk->rows,
                2 * chunk->columns, 2 * width, 2 * plan->n);
}

static void outer_product(const cube_core_t* core) {
  const Plan* plan = (const Plan*)core->argument;
  const int columns = min(plan->n, 2048);
  const int rows_for_each = ceil_div(plan->m * ceil_div(plan->n, columns), core->count);
  for_each_chunk(&plan->c, min(rows_for_each, 12288 / round_16(columns)), columns, core,
                 outer_product_chunk, plan);
}

// ---- M = 1 or N = 1.

enum { CHUNK_ELEMENTS = 16384, CHUNK_BYTES = 2 * CHUNK_ELEMENTS };

// UB: two chunks of the matrix, a transposed one, two chunks of the weights, the sums, the result.
enum { TRANSPOSED = 2 * CHUNK_BYTES, WEIGHTS = 3 * CHUNK_BYTES, WEIGHT_BYTES = 2048 };
enum { SUMS = WEIGHTS + 2 * WEIGHT_BYTES, RESULT = SUMS + 1024 };

// A job sums `depth` terms for `width` results.
typedef struct {
  Matrix matrix;
  bool k_in_rows;
  cube_address_t weights, c;
  int k, results;
  int width, groups;
  int depth, parts;
} WeightedSum;

static void sum_part(const WeightedSum* sum, int first, int count, int k_start) {
  const int k_end = min(k_start + sum->depth, sum->k), width = round_16(count);
  const int step = CHUNK_ELEMENTS / sum->width & ~15;
  cube_set_flag(CUBE_VEC, CUBE_MTE2, 0);
  cube_set_flag(CUBE_VEC, CUBE_MTE2, 1);
  for (int k = k_start, half = 0; k < k_end; k += step, half ^= 1) {
    const int depth = min(step, k_end - k);
    const Block chunk =
        sum->k_in_rows ? (Block){first, k, count, depth} : (Block){k, first, depth, count};
    const unsigned int weights = WEIGHTS + half * WEIGHT_BYTES;
    unsigned int terms = half * CHUNK_BYTES;
    cube_wait_flag(CUBE_VEC, CUBE_MTE2, half);
    cube_gm_to_ub(weights, sum->weights + 2 * k, 1, 2 * depth, 0, 0);
    const int stride = read_chunk(&sum->matrix, &chunk, terms);
    hand_over(CUBE_MTE2, CUBE_VEC);
    if (sum->k_in_rows) {
      cube_vec_transpose(TRANSPOSED, terms, width, round_16(depth), stride, 2 * width);
      terms = TRANSPOSED;
    }
    cube_vec_mac(SUMS, terms, weights, depth, width, 2 * width, k > k_start);
    cube_set_flag(CUBE_VEC, CUBE_MTE2, half);
  }
  cube_wait_flag(CUBE_VEC, CUBE_MTE2, 0);
  cube_wait_flag(CUBE_VEC, CUBE_MTE2, 1);
}

static void store_results(const WeightedSum* sum, unsigned int sums, int first, int count) {
  cube_vec_cast(RESULT, sums, round_16(count));
  hand_over(CUBE_VEC, CUBE_MTE3);
  cube_ub_to_gm(sum->c + 2 * first, RESULT, 1, 2 * count, 0, 0);
  hand_over(CUBE_MTE3, CUBE_VEC);
}

static void weighted_sum(const cube_core_t* core) {
  const WeightedSum* sum = (const WeightedSum*)core->argument;
  const int part_bytes = 4 * sum->width;
  for (int job = core->id; job < sum->groups * sum->parts; job += core->count) {
    const int first = job / sum->parts * sum->width;
    const int count = min(sum->width, sum->results - first);
    sum_part(sum, first, count, job % sum->parts * sum->depth);
    if (sum->parts == 1) {
      store_results(sum, SUMS, first, count);
    } else {
      hand_over(CUBE_VEC, CUBE_MTE3);
      cube_ub_to_gm(CUBE_WORKSPACE + job * part_bytes, SUMS, 1, part_bytes, 0, 0);
    }
  }
  if (sum->parts == 1) return;
  cube_barrier();
  if (core->id >= sum->groups) return;
  // One core for each group adds up its parts, by folding them in half again and again.
  const int all_bytes = sum->parts * part_bytes, first = core->id * sum->width;
  cube_gm_to_ub(0, CUBE_WORKSPACE + core->id * all_bytes, 1, all_bytes, 0, 0);
  hand_over(CUBE_MTE2, CUBE_VEC);
  for (int parts = sum->parts; parts > 1; parts -= parts / 2) {
    cube_vec_add(0, (parts - parts / 2) * part_bytes, parts / 2 * sum->width);
  }
  store_results(sum, 0, first, min(sum->width, sum->results - first));
}

static WeightedSum plan_weighted_sum(const Plan* plan) {
  const Operand* matrix = plan->m == 1 ? &plan->b : &plan->a;
  const Operand* weights = plan->m == 1 ? &plan->a : &plan->b;
  WeightedSum sum = {.matrix = matrix->given,
                     .k_in_rows = matrix->k_in_rows,
                     .weights = weights->given.address,
                     .c = plan->c.address,
                     .k = plan->k,
                     .results = plan->m * plan->n};
  // Either way, a row of a chunk has 512 bytes.
  sum.width = min(round_16(sum.results), sum.k_in_rows ? 64 : 256);
  sum.groups = ceil_div(sum.results, sum.width);
  // Splitting K costs a barrier, which a short sum does not repay.
  const int parts = sum.k > 128 ? max(2 * plan->cores / sum.groups, 1) : 1;
  sum.depth = round_16(ceil_div(sum.k, parts));
  sum.parts = ceil_div(sum.k, sum.depth);
  return sum;
}

static bool suits_vector_cores(const Plan* plan) {
  return plan->m == 1 || plan->k == 1 || plan->n == 1;
}

static void launch_on_vector_cores(const Plan* plan) {
  if (plan->m > 1 && plan->n > 1) {
    cube_launch(NULL, outer_product, plan->cores, 0, plan, sizeof *plan);
    return;
  }
  const WeightedSum sum = plan_weighted_sum(plan);
  const int jobs = sum.groups * sum.parts;
  cube_launch(NULL, weighted_sum, min(plan->cores, ceil_div(jobs, 2)), 4 * sum.width * jobs, &sum,
              sizeof sum);
}

#ifndef TECHNIQUE_ONLY
void cube_matmul_contest(const void* args) {
  Plan plan = standard_plan(args, 2);
  if (suits_vector_cores(&plan)) {
    launch_on_vector_cores(&plan);
  } else {
    launch(&plan);
  }
}
OKKERNEL_FUNC_REGISTER(cube_matmul_contest);
#endif
