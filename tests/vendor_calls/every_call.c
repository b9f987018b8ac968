// Tries every call of the BM1684 with seeded, legal arguments. It uses only the vendor's API, so it
// runs unchanged on the vendor's simulator. It avoids the differences in docs/contestant/api.md.

#include "special_calls.h"
#include "trial.h"

enum { TRIALS = 12 };

typedef struct {
  system_addr_t pool;    // KINDS * POOL_WORDS words.
  system_addr_t output;  // TRIALS * TRIAL_WORDS words.
  int call;
} __attribute__((packed)) param_t;

static const diet_t kFloats = {WITH_NANS, FLOATS, FLOATS, 2};
static const diet_t kMild = {MILD, MILD, MILD, 2};
static const diet_t kBits = {BITS, BITS, BITS, 2};
static const diet_t kShifts = {BITS, SHIFTS_32, BITS, 2};
static const diet_t kCounts = {SHIFTS_32, BITS, BITS, 2};
static const diet_t kExponents = {EXPONENTS, BITS, BITS, 1};
static const diet_t kCopies = {BITS, BITS, BITS, 1};
static const diet_t kPacked = {BITS, BITS, BITS, 2, true};
static const diet_t kPackedShifts = {BITS, SHIFTS_16, BITS, 2, true};
static const diet_t kPackedCounts = {SHIFTS_16, BITS, BITS, 2, true};

// The usual lists of arguments. `t` is the trial.
#define ONE t->at[DST], t->at[A]
#define TWO t->at[DST], t->at[A], t->at[B]
#define ONE_STRIDES &t->shape, t->stride[DST], t->stride[A]
#define TWO_STRIDES ONE_STRIDES, t->stride[B]
#define ALIGNED t->aligned[DST], t->aligned[A]
#define WITH_WORK ALIGNED, t->aligned[WORK], &t->shape
#define RSHIFT (ROLL(1, 0, 3) ? ROLL(2, 0, 8) : ROLL(2, 0, 31))
#define SIGNED_CAST WITH_WORK, ROLL(0, 0, 1), ROLL(1, 0, 1)

// A call's name is its seed, so adding one changes no other's digest.
#define TRY_AS(name, diet, statement) \
  if (number++ == call) {             \
    if (t) (statement);               \
    return (entry_t){#name, &(diet)}; \
  }
#define TRY(name, diet, ...) TRY_AS(name, diet, name(__VA_ARGS__))

#define TRY_COPIES(bits)                                                                           \
  TRY(okk_gdma_##bits##bit_cpy_S2L, kCopies, t->at[DST], t->system_src, &t->shape, t->stride[DST], \
      system_stride(t, A))                                                                         \
  TRY(okk_gdma_##bits##bit_cpy_L2S, kCopies, t->system_dst, t->at[A], &t->shape,                   \
      system_stride(t, DST), t->stride[A])                                                         \
  TRY(okk_gdma_##bits##bit_cpy_L2L, kCopies, ONE, ONE_STRIDES)                                     \
  TRY(okk_gdma_##bits##bit_cpy_S2S, kCopies, t->system_dst, t->system_src, &t->shape,              \
      system_stride(t, DST), system_stride(t, A))                                                  \
  TRY(okk_gdma_##bits##bit_set_C_system, kCopies, t->system_dst, (x##bits){.u##bits = t->dice[0]}, \
      &t->shape, system_stride(t, DST))                                                            \
  TRY(okk_gdma_##bits##bit_set_C_local, kCopies, t->at[DST], (x##bits){.u##bits = t->dice[0]},     \
      &t->shape, (bits) == 32 ? t->stride[DST] : &t->strides[DST])

#define TRY_FLOATS(name)               \
  TRY(name, kFloats, TWO, TWO_STRIDES) \
  TRY(name##_C, kFloats, ONE, t->value.fp32, ONE_STRIDES)

#define TRY_BITS(name)               \
  TRY(name, kBits, TWO, TWO_STRIDES) \
  TRY(name##_C, kBits, ONE, t->value, ONE_STRIDES)

#define TRY_SHIFTS(prefix, name, bits, shifts, counts)                    \
  TRY(prefix##name, shifts, TWO, TWO_STRIDES)                             \
  TRY(prefix##name##_C, shifts, ONE, ROLL(0, -(bits), bits), ONE_STRIDES) \
  TRY(prefix##C_##name, counts, ONE, t->other_value.s32, ONE_STRIDES)

#define TRY_SERIES(name)      \
  TRY(name, kMild, WITH_WORK) \
  TRY(name##_tunable, kMild, WITH_WORK, ROLL(0, 1, 64))

#define TRY_PACKED(name, types, ...)                                                       \
  TRY(okk_bdc_fixed_point_packed_##name, kPacked, TWO, TWO_STRIDES, __VA_ARGS__)           \
  TRY(okk_bdc_fixed_point_packed_##name##_C, kPacked, ONE, constant(t, PICK(0, types), 4), \
      ONE_STRIDES, __VA_ARGS__)

typedef struct {
  const char* name;  // NULL past the last call.
  const diet_t* diet;
} entry_t;

// Makes the call with this number, unless `t` is NULL.
// NOLINTNEXTLINE(readability-function-size): it is a table, with a line for each call.
static entry_t try_call(int call, trial_t* t) {
  int number = 0;
  TRY_AS(okk_parallel_start, kFloats, work_in_parallel(t))
  TRY_AS(okk_compact_stride, kCopies, report_layouts(t))

  TRY_COPIES(32)
  TRY_COPIES(16)
  TRY_COPIES(8)
  TRY(okk_gdma_32bit_matrix_S2L, kCopies, t->aligned[DST], t->system_src, ROLL(0, 1, 2),
      ROLL(1, 1, 100), ROLL(2, 1, 40), ROLL(3, 100, 110))
  TRY(okk_gdma_32bit_matrix_L2S, kCopies, t->system_dst, t->aligned[A], ROLL(0, 1, 2),
      ROLL(1, 1, 100), ROLL(2, 1, 40), ROLL(3, 100, 110))

  TRY_AS(okk_bdc_matmul, kMild, multiply(t))
  TRY_AS(okk_bdc_conv2d, kMild, convolve(t))
  TRY_AS(okk_bdc_depthwise2d, kMild, slide(t, DEPTHWISE))
  TRY_AS(okk_bdc_avg_pool2d, kMild, slide(t, AVERAGE))
  TRY_AS(okk_bdc_max_pool2d, kFloats, slide(t, MAXIMUM))

  TRY(okk_bdc_32bit_cpy, kBits, t->at[DST], t->aligned[A], &t->shape, t->stride[DST],
      t->stride[DST])
  TRY(okk_bdc_32bit_set_C, kBits, t->at[DST], t->value, &t->shape, t->stride[DST])
  TRY_FLOATS(okk_bdc_add)
  TRY_FLOATS(okk_bdc_sub)
  TRY_FLOATS(okk_bdc_mul)
  TRY_FLOATS(okk_bdc_div)
  TRY_FLOATS(okk_bdc_mac)
  TRY_FLOATS(okk_bdc_max)
  TRY_FLOATS(okk_bdc_min)
  TRY(okk_bdc_C_sub, kFloats, ONE, t->value.fp32, ONE_STRIDES)
  TRY(okk_bdc_C_div, kFloats, ONE, t->value.fp32, ONE_STRIDES)
  TRY(okk_bdc_relu, kFloats, ONE, ONE_STRIDES)
  TRY(okk_bdc_neg, kFloats, ONE, ONE_STRIDES)
  TRY(okk_bdc_reciprocal, kFloats, ONE, ONE_STRIDES)
  TRY(okk_bdc_bias, kFloats, TWO, ONE_STRIDES)
  TRY(okk_bdc_scale, kFloats, TWO, ONE_STRIDES)
  TRY(okk_bdc_scale_bias, kFloats, TWO, t->at[X], ONE_STRIDES)

  TRY(okk_bdc_greater_select_value, kFloats, TWO, t->other_value, TWO_STRIDES)
  TRY(okk_bdc_greater_C_select_value, kFloats, ONE, t->value.fp32, t->other_value, ONE_STRIDES)
  TRY(okk_bdc_C_greater_select_value, kFloats, ONE, t->value.fp32, t->other_value, ONE_STRIDES)
  TRY(okk_bdc_equal_select_value, kFloats, TWO, t->other_value, TWO_STRIDES)
  TRY(okk_bdc_equal_C_select_value, kFloats, ONE, ROLL(0, -1, 1), t->other_value, ONE_STRIDES)
  TRY_AS(okk_bdc_greater_select, kFloats, choose(t, okk_bdc_greater_select, ROLL(4, 0, 1)))
  TRY_AS(okk_bdc_equal_select, kFloats, choose(t, okk_bdc_equal_select, false))

  TRY_BITS(okk_bdc_32bit_and)
  TRY_BITS(okk_bdc_32bit_or)
  TRY_BITS(okk_bdc_32bit_xor)
  TRY_SHIFTS(okk_bdc_32bit_, arithmetic_shift, 32, kShifts, kCounts)
  TRY_SHIFTS(okk_bdc_32bit_, logical_shift, 32, kShifts, kCounts)

  TRY(okk_bdc_rsqrt, kFloats, ALIGNED, &t->shape)
  TRY(okk_bdc_sqrt, kFloats, ALIGNED, &t->shape)
  TRY(okk_bdc_taylor_exp, kMild, ALIGNED, &t->shape, ROLL(0, 1, 64))
  TRY(okk_bdc_lookup_exp, kExponents, ALIGNED, &t->shape)
  TRY_SERIES(okk_bdc_exp)
  TRY_SERIES(okk_bdc_sigmoid)
  TRY_SERIES(okk_bdc_tanh)
  TRY(okk_bdc_fp32_to_int32, kFloats, ALIGNED, &t->shape)
  TRY(okk_bdc_lookup_int32_to_fp32, kExponents, ALIGNED, &t->shape)
  TRY(okk_bdc_4N_int8_to_fp32, kPacked, SIGNED_CAST)
  TRY(okk_bdc_int8_to_fp32, kPacked, SIGNED_CAST)

  TRY_PACKED(add, kAddTypes, PICK(0, kAddTypes), RSHIFT)
  TRY_PACKED(sub, kSubTypes, PICK(0, kSubTypes), RSHIFT)
  TRY(okk_bdc_fixed_point_packed_C_sub, kPacked, ONE, constant(t, PICK(0, kSubTypes), 2),
      ONE_STRIDES, PICK(0, kSubTypes), RSHIFT)
  TRY_PACKED(mul, kMulTypes, PICK(0, kMulTypes), RSHIFT)
  TRY_PACKED(mac, kMacTypes, PICK(0, kMacTypes) >= 16 && ROLL(4, 0, 1), PICK(0, kMacTypes),
             ROLL(5, 0, 14), RSHIFT)
  TRY_PACKED(max, kSameTypes, PICK(0, kSameTypes))
  TRY_PACKED(min, kSameTypes, PICK(0, kSameTypes))
  TRY_SHIFTS(okk_bdc_fixed_point_packed_16bit_, arithmetic_shift, 16, kPackedShifts, kPackedCounts)
  TRY_SHIFTS(okk_bdc_fixed_point_packed_16bit_, logical_shift, 16, kPackedShifts, kPackedCounts)
  TRY(okk_bdc_fixed_point_packed_16bit_split_high_8bit, kPacked, ONE, ONE_STRIDES)
  TRY(okk_bdc_fixed_point_packed_16bit_split_low_8bit, kPacked, ONE, t->at[WORK], ONE_STRIDES,
      t->stride[WORK])
  TRY(okk_bdc_fixed_point_packed_16bit_mul_8bit, kPacked, TWO, t->at[X], TWO_STRIDES, t->stride[X],
      PICK(0, kWideMulTypes), RSHIFT)
  TRY(okk_bdc_fixed_point_packed_s16_mul_u8_to_s16, kPacked, TWO, t->at[WORK], t->aligned[X],
      t->aligned[Y], TWO_STRIDES, t->stride[WORK], NULL, NULL, RSHIFT)
  return (entry_t){NULL, NULL};
}

void fill_pool(const void* args) {
  unsigned int* words = (unsigned int*)okk_global_mem_addr(((const param_t*)args)->pool);
  random_state = 1;
  for (int i = 0; i < KINDS * POOL_WORDS; ++i) words[i] = random_value(i / POOL_WORDS);
}
OKKERNEL_FUNC_REGISTER(fill_pool);

// Logs the call's name, and leaves the memory after each of its trials in the output.
void run_trials(const void* args) {
  const param_t* param = args;
  const entry_t entry = try_call(param->call, NULL);
  if (!entry.name) return;
  OKKERNEL_LOG("%s\n", entry.name);
  random_state = 0;
  for (const char* letter = entry.name; *letter; ++letter)
    random_state = 31 * random_state + *letter;
  okk_initialize();
  for (int i = 0; i < TRIALS; ++i) {
    const system_addr_t output = param->output + 4 * TRIAL_WORDS * i;
    trial_t trial;
    begin_trial(&trial, entry.diet, param->pool, output);
    try_call(param->call, &trial);
    end_trial(output);
  }
  okk_poll();
}
OKKERNEL_FUNC_REGISTER(run_trials);
