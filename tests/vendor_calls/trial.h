// One trial of a call: seeded memory and arguments before it, and a copy of the memory after it.
// Everything is drawn here, since C leaves the order of a call's arguments to the compiler.

#pragma once

#include <stddef.h>

#include "okk.h"

enum {
  NPUS = 64,
  NPU_BYTES = 512 * 1024,
  SLOT_WORDS = 512,  // On each NPU, for each operand.
  SYSTEM_WORDS = 16384,
  POOL_WORDS = 20000,  // For each kind of value.
  TRIAL_WORDS = 2 * NPUS * SLOT_WORDS + SYSTEM_WORDS,
};

// A call may write the first two.
enum { DST, WORK, A, B, X, Y, SLOTS };

typedef enum { FLOATS, WITH_NANS, MILD, BITS, SHIFTS_32, SHIFTS_16, EXPONENTS, KINDS } kind_t;

typedef struct {
  dim4 shape;
  local_addr_t aligned[SLOTS];  // All on one NPU.
  local_addr_t at[SLOTS];       // The same, or a few words on if there are strides.
  const dim4* stride[SLOTS];    // NULL, or in `strides`.
  dim4 strides[SLOTS];
  system_addr_t system_src, system_dst;
  x32 value, other_value;
  unsigned int dice[8];
} trial_t;

// From the dice of the trial `t`.
#define ROLL(die, low, high) ((low) + (int)(t->dice[die] % ((high) - (low) + 1)))
#define PICK(die, list) (list)[t->dice[die] % (sizeof(list) / sizeof *(list))]

static unsigned int random_state;

static unsigned int next_random(void) {
  random_state = random_state * 747796405u + 2891336453u;
  const unsigned int word =
      ((random_state >> ((random_state >> 28) + 4)) ^ random_state) * 277803737u;
  return word >> 22 ^ word;
}

static int between(int low, int high) { return low + (int)(next_random() % (high - low + 1)); }

static unsigned int random_float(int lowest_exponent, int highest_exponent) {
  const unsigned int exponent = 127 + between(lowest_exponent, highest_exponent);
  return exponent << 23 | (next_random() & 0x807FFFFFu);
}

static unsigned int random_value(kind_t kind) {
  // Zeros, ones, infinities, a denormal, and the ends of the range.
  static const unsigned int edges[] = {0,          0x80000000, 0x3F800000, 0xBF800000, 0x7F800000,
                                       0xFF800000, 0x00000123, 0x00800000, 0x7F7FFFFF, 0x4F000000};
  const int roll = between(0, 15);
  if (kind == BITS) return next_random();
  if (kind == SHIFTS_32) return between(-32, 32);
  if (kind == EXPONENTS) return between(-103, 88);
  if (kind == SHIFTS_16) {
    const unsigned int low = between(-16, 16) & 0xFFFF;
    return (unsigned int)between(-16, 16) << 16 | low;
  }
  if (kind == MILD) return roll == 0 ? edges[between(0, 3)] : random_float(-6, 5);
  if (kind == WITH_NANS && roll == 15) return 0x7FC00000 | (next_random() & 0x8000FFFFu);
  if (roll < 4) return edges[between(0, 9)];
  return roll == 4 ? random_float(-126, 127) : random_float(-8, 8);
}

// `per_word` elements of neighbouring n share a word.
static void draw_shape(trial_t* t, int npu, int per_word) {
  dim4 aligned;
  do {
    t->shape.n = between(1, 3 * per_word);
    t->shape.c = between(0, 1) ? between(1, 5) : between(60, 70);
    t->shape.h = between(1, 3);
    t->shape.w = between(0, 1) ? between(1, 8) : between(9, 40);
    okk_128_byte_aligned_stride_for_32bit(&aligned, npu, &t->shape);
  } while (aligned.n * t->shape.n > SLOT_WORDS * 3 / 4 ||
           t->shape.n * t->shape.c * t->shape.h * t->shape.w > SYSTEM_WORDS / 4);
}

static void draw_strides(trial_t* t, int slot, int npu, int max_w_stride, bool is_plain) {
  const int slots = okk_channle_num_per_npu(npu, t->shape.c);
  dim4* stride = &t->strides[slot];
  do {
    stride->w = between(1, max_w_stride);
    stride->h = stride->w * t->shape.w + between(0, 2);
    stride->c = stride->h * t->shape.h + between(0, 3);
    stride->n = stride->c * slots + between(0, 3);
  } while (stride->n * t->shape.n > SLOT_WORDS - 8);
  if (slot >= A && between(0, 3) == 0) *(between(0, 1) ? &stride->n : &stride->h) = 0;
  t->stride[slot] = !is_plain && between(0, 3) ? stride : NULL;
  t->at[slot] = t->aligned[slot] + (t->stride[slot] ? 4 * between(0, 7) : 0);
}

static const dim4 kSlotShape = {1, NPUS, 1, SLOT_WORDS};

static system_addr_t somewhere_in(system_addr_t pool, kind_t kind) {
  return pool + 4 * (kind * POOL_WORDS + between(0, POOL_WORDS - SYSTEM_WORDS));
}

// What a call accepts.
typedef struct {
  kind_t a, b, others;
  int max_w_stride;
  bool is_packed;  // Such tensors start on NPU 0.
} diet_t;

static void begin_trial(trial_t* t, const diet_t* diet, system_addr_t pool, system_addr_t output) {
  const int npu = diet->is_packed || between(0, 1) ? 0 : between(1, NPUS - 1);
  const bool is_plain = between(0, 3) == 0;  // Some calls have a way of their own without strides.
  draw_shape(t, npu, diet->is_packed ? 2 : 1);
  for (int slot = 0; slot < SLOTS; ++slot) {
    const kind_t kind = slot == A ? diet->a : slot == B ? diet->b : diet->others;
    const dim4 overlapping_rows = {0, 37, SLOT_WORDS, 1};
    okk_gdma_32bit_cpy_S2L(4 * SLOT_WORDS * slot, somewhere_in(pool, kind), &kSlotShape, NULL,
                           &overlapping_rows);
    t->aligned[slot] = npu * NPU_BYTES + 4 * SLOT_WORDS * slot;
    draw_strides(t, slot, npu, diet->max_w_stride, is_plain);
  }
  t->system_src = somewhere_in(pool, diet->a);
  t->system_dst = output + 4 * (TRIAL_WORDS - SYSTEM_WORDS);
  okk_gdma_32bit_cpy_S2S(t->system_dst, somewhere_in(pool, BITS), &(dim4){1, 1, 1, SYSTEM_WORDS},
                         NULL, NULL);
  t->value.u32 = random_value(diet->others);
  t->other_value.u32 = next_random();
  for (int i = 0; i < 8; ++i) t->dice[i] = next_random();
}

static void end_trial(system_addr_t output) {
  okk_gdma_32bit_cpy_L2S(output, 0, &(dim4){1, NPUS, 1, 2 * SLOT_WORDS}, NULL, NULL);
}
