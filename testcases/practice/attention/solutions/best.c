// Attention, with the scores never leaving local memory. A step takes a block of queries and a
// block of keys, from several heads if they are small, while the GDMA loads the next step.
//
// - Both products are 1x1 convolutions, with a query to each channel.
// - exp(x) is a short series for x / 2^k, squared k times.
// - The values have an extra column of ones, so the second product also sums the weights.

#include <stddef.h>

#include "okk_axis.h"

#ifndef SCORES
#define SCORES 8192  // On each NPU in one step. From 1024 to 65536.
#endif
#ifndef STEPS
#define STEPS 2  // The heads are shared among at least this many, so that copies can hide.
#endif

typedef struct {
  int heads, queries, keys, head_size;
  unsigned long long output_addr, query_addr, key_addr, value_addr;
} __attribute__((packed)) param_t;

// The first four have a second buffer in the next bank. A product's factors never share a bank.
enum {
  kQuery = 0,
  kOutput = kBankBytes / 2,
  kKey = 2 * kBankBytes,
  kValue = kKey + kBankBytes / 2,
  kScores = 4 * kBankBytes,
  kBufferFloats = kBankBytes / 2 / kFloatBytes,
  kMostKeys = 1024,
  kTerms = 10,  // Of exp's series, for arguments up to 1. The first one left out is 1 / 11!.
};

typedef struct {
  int heads, queries, keys;  // The most in a step.
  int sums_stride;           // Floats for a row of values or outputs, with the extra column.
  int squarings;
  float scale;  // 1 / sqrt(head_size) / 2^squarings
} Plan;

typedef struct {
  int head, query, key;          // The first of each.
  int heads, queries, keys;      // No heads means no step.
  local_addr_t inputs, outputs;  // Added to a buffer's address: 0 or a bank.
} Step;

INLINE Plan make_plan(const param_t* p) {
  Plan plan = {.sums_stride = aligned(p->head_size + 1)};
  plan.keys = min((even_share(p->keys, kMostKeys) + 15) & ~15, p->keys);
  // A slot is one query on every NPU.
  const int most_slots =
      min(divide(SCORES, aligned(plan.keys)), divide(kBufferFloats, plan.sums_stride));
  const int slots = even_share(per_npu(p->queries), min(most_slots, kMaxChannels / kNpus));
  plan.queries = slots * kNpus;
  const int key_floats =
      max(per_npu(p->head_size) * aligned(plan.keys), per_npu(plan.keys) * plan.sums_stride);
  plan.heads = min(divide(most_slots, slots), divide(kBufferFloats, key_floats));
  plan.heads = min(plan.heads, (p->heads + STEPS - 1) / STEPS);
  while (1 << 2 * plan.squarings < p->head_size) ++plan.squarings;
  plan.scale = 1 / __builtin_sqrtf(p->head_size << 2 * plan.squarings);
  return plan;
}

INLINE void measure(const param_t* p, const Plan* plan, Step* s) {
  s->heads = min(plan->heads, p->heads - s->head);
  s->queries = min(plan->queries, p->queries - s->query);
  s->keys = min(plan->keys, p->keys - s->key);
}

INLINE Step step_after(const param_t* p, const Plan* plan, Step s) {
  s.inputs ^= kBankBytes;
  if (!advance(&s.key, plan->keys, p->keys)) {
    s.outputs ^= kBankBytes;
    if (!advance(&s.query, plan->queries, p->queries)) s.head += s.heads;
  }
  measure(p, plan, &s);
  return s;
}

INLINE dim4 sums_layout(const Plan* plan, int rows) {
  return (dim4){per_npu(rows) * plan->sums_stride, plan->sums_stride, 0, 1};
}

INLINE void load(const param_t* p, const Plan* plan, const Step* s) {
  const int size = p->head_size;
  const dim4 queries = {s->heads, s->queries, 1, size}, in_query = {p->queries * size, size, 0, 1};
  const dim4 keys = {s->heads, size, 1, s->keys}, in_key = {size * p->keys, p->keys, 0, 1};
  const dim4 values = {s->heads, s->keys, 1, size}, in_value = {in_key.n, size, 0, 1};
  const dim4 beside_ones = sums_layout(plan, s->keys);
  okk_gdma_32bit_cpy_S2L(kQuery + s->inputs,
                         element_at(p->query_addr, s->head * in_query.n + s->query * size),
                         &queries, NULL, &in_query);
  okk_gdma_32bit_cpy_S2L(kKey + s->inputs, element_at(p->key_addr, s->head * in_key.n + s->key),
                         &keys, NULL, &in_key);
  okk_gdma_32bit_cpy_S2L(kValue + s->inputs,
                         element_at(p->value_addr, s->head * in_value.n + s->key * size), &values,
                         &beside_ones, &in_value);
}

// For each head, a product of aligned matrices that have a row in each channel.
INLINE void multiply(local_addr_t product, local_addr_t left, local_addr_t right, int heads,
                     int rows, int terms, int columns, bool add) {
  const dim4 image = {1, terms, 1, columns};
  const dim4 pair_stride = {1, aligned(terms) / 2, 1, 1};  // Weights are counted in pairs.
  for (int head = 0; head < heads; ++head) {
    okk_bdc_conv2d(product, right, left, 0, &image, rows, 1, 1, NULL, &pair_stride, false, add,
                   NULL, NULL, NULL);
    product += per_npu(rows) * aligned(columns) * kFloatBytes;
    left += per_npu(rows) * aligned(terms) * kFloatBytes;
    right += per_npu(terms) * aligned(columns) * kFloatBytes;
  }
}

INLINE void find_scores(const param_t* p, const Plan* plan, const Step* s) {
  const dim4 queries = {s->heads, s->queries, 1, p->head_size};
  const local_addr_t query = kQuery + s->inputs;
  okk_bdc_mul_C(query, query, plan->scale, &queries, NULL, NULL);
  multiply(kScores, query, kKey + s->inputs, s->heads, s->queries, p->head_size, s->keys, false);
}

INLINE bool is_last_of_its_queries(const param_t* p, const Step* s) {
  return s->key + s->keys == p->keys;
}

INLINE void weigh_values(const param_t* p, const Plan* plan, const Step* s) {
  const dim4 scores = {s->heads, s->queries, 1, s->keys};
  const local_addr_t output = kOutput + s->outputs;
  okk_bdc_taylor_exp(kScores, kScores, &scores, kTerms);
  for (int i = 0; i < plan->squarings; ++i)
    okk_bdc_mul(kScores, kScores, kScores, &scores, NULL, NULL, NULL);
  multiply(output, kScores, kValue + s->inputs, s->heads, s->queries, s->keys, p->head_size + 1,
           s->key > 0);
  if (!is_last_of_its_queries(p, s)) return;
  const dim4 outputs = {s->heads, s->queries, 1, p->head_size};
  const dim4 layout = sums_layout(plan, s->queries), same_float = {layout.n, layout.c, 0, 0};
  okk_bdc_div(output, output, output + outputs.w * kFloatBytes, &outputs, &layout, &layout,
              &same_float);
}

INLINE void store(const param_t* p, const Plan* plan, const Step* s) {
  const int size = p->head_size;
  const dim4 outputs = {s->heads, s->queries, 1, size}, in_output = {p->queries * size, size, 0, 1};
  const dim4 layout = sums_layout(plan, s->queries);
  okk_gdma_32bit_cpy_L2S(element_at(p->output_addr, s->head * in_output.n + s->query * size),
                         kOutput + s->outputs, &outputs, &in_output, &layout);
}

// In both buffers of the values. The loads leave this column alone.
INLINE void write_ones(const param_t* p, const Plan* plan) {
  const dim4 column = {2, kNpus, plan->heads * per_npu(plan->keys), 1};
  const dim4 stride = {kBankBytes / kFloatBytes, 0, plan->sums_stride, 1};
  okk_gdma_32bit_set_C_local(kValue + p->head_size * kFloatBytes, (x32){.fp32 = 1}, &column,
                             &stride);
}

void attention_contest(const void* args) {
  const param_t* p = args;
  const Plan plan = make_plan(p);
  Step before = {0}, now = {0};
  measure(p, &plan, &now);
  okk_initialize();
  load(p, &plan, &now);
  write_ones(p, &plan);
  while (now.heads) {
    const Step next = step_after(p, &plan, now);
    okk_parallel_start();
    // The copies are issued while the BDC already has work.
    find_scores(p, &plan, &now);
    if (next.heads) load(p, &plan, &next);
    if (is_last_of_its_queries(p, &before)) store(p, &plan, &before);
    weigh_values(p, &plan, &now);
    okk_parallel_end();
    before = now;
    now = next;
  }
  store(p, &plan, &before);
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(attention_contest);
