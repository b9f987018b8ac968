// The OKKernel API of the BM1684, source-compatible with the vendor's okk.h.
//
// A kernel runs on the chip's control CPU and issues commands to two engines. The GDMA moves data
// between system memory (global memory, L2 SRAM, DTCM) and the local memories of 64 NPUs. The BDC
// computes on local memory. A call returns at once; commands run in order, except that the two
// engines overlap inside a parallel region. docs/contestant/api.md has layouts and numerics.
//
// A tensor is an address, a shape and strides, which count elements. A local address is
// npu * 512 KiB + offset, and channel c of a tensor that starts on NPU s lies on NPU (s + c) % 64,
// (s + c) / 64 channel strides from the offset. A NULL stride means the aligned layout in local
// memory and the continuous layout in system memory.

#ifndef OKK_H
#define OKK_H

#include <stdbool.h>

#include "okk_dump.h"
#include "okk_kernel.h"

// ---- Types ----

typedef unsigned int local_addr_t;
typedef unsigned long long system_addr_t;
typedef unsigned long long global_addr_t;

typedef struct {
  int n, c, h, w;
} dim4;

typedef struct {
  int h, w;
} dim2;

typedef struct {
  int top, bottom, left, right;
} Padding;

// Plain char is unsigned on the control CPU. The engines see only the bits.
typedef char s8x4[4];
typedef unsigned char u8x4[4];
typedef short s16x2[2];
typedef unsigned short u16x2[2];

// Constants of 32, 16 and 8 bits, of any type.
typedef union {
  float fp32;
  int s32;
  unsigned int u32;
  s8x4 _4N_s8;
  u8x4 _4N_u8;
  s16x2 _2N_s16;
  u16x2 _2N_u16;
} x32;

typedef union {
  short s16;
  unsigned short u16;
} x16;

typedef union {
  char s8;
  unsigned char u8;
} x8;

// Operands that are a tensor in the aligned layout if `is_addr`, and a constant otherwise.
typedef struct {
  bool is_addr;
  union {
    float val;
    local_addr_t addr;
  } context;
} fp32_or_addr_t;

typedef struct {
  bool is_addr;
  union {
    x32 val;
    local_addr_t addr;
  } context;
} x32_or_addr_t;

// The types of a fixed-point call, named SRC0_OP_SRC1_TO_DST. Each argument is 0 or 1.
#define OP_TYPE(src_is_8bit, src0_signed, src1_signed, dst_is_8bit, dst_signed) \
  ((src_is_8bit) + 2 * (src0_signed) + 4 * (src1_signed) + 8 * (dst_is_8bit) + 16 * (dst_signed))

typedef enum {
  U16_OP_U16_TO_U16 = 0,
  U8_OP_U8_TO_U16 = 1,
  U16_OP_U16_TO_U8 = 8,
  U8_OP_U8_TO_U8 = 9,
  U16_OP_U16_TO_S16 = 16,
  U8_OP_U8_TO_S16 = 17,
  S16_OP_U16_TO_S16 = 18,
  S8_OP_U8_TO_S16 = 19,
  U16_OP_S16_TO_S16 = 20,
  U8_OP_S8_TO_S16 = 21,
  S16_OP_S16_TO_S16 = 22,
  S8_OP_S8_TO_S16 = 23,
  U16_OP_U16_TO_S8 = 24,
  U8_OP_U8_TO_S8 = 25,
  S16_OP_U16_TO_S8 = 26,
  S8_OP_U8_TO_S8 = 27,
  U16_OP_S16_TO_S8 = 28,
  U8_OP_S8_TO_S8 = 29,
  S16_OP_S16_TO_S8 = 30,
  S8_OP_S8_TO_S8 = 31
} op_type_t;

// The types of a 16-bit by 8-bit product.
#define MUL_TYPE(src0_signed, src1_signed, dst_signed) \
  ((src0_signed) + 2 * (src1_signed) + 4 * (dst_signed))

typedef enum {
  U16_MUL_U8_TO_U16 = 0,
  S16_MUL_U8_TO_S16 = 5,
  U16_MUL_S8_TO_S16 = 6,
  S16_MUL_S8_TO_S16 = 7
} mul_type_t;

// ---- Order of commands ----

// Prepares the engines and leaves any parallel region. Call it first.
void okk_initialize(void);

// Waits until every command has finished. Call it last, and before the CPU touches what a command
// uses. Not allowed in a parallel region.
void okk_poll(void);

// Between these two, GDMA commands and BDC commands run side by side, each kind in its own order,
// so neither kind may write what the other uses. Regions do not nest.
void okk_parallel_start(void);
void okk_parallel_end(void);
bool okk_is_parallel_state(void);

// The vendor's firmware uses these to share its command counters. Here they do nothing.
void okk_set_id_node(void* node);
void okk_get_id_node(void* node);
void okk_enable_check_id_node(void);
void okk_disable_check_id_node(void);

// ---- Looking inside ----

// Shows a tensor of floats in local memory, as all the calls before it leave it. It costs no cycles
// and is never a hazard, so it may stand anywhere, and `grader export` takes it out. Its arguments
// must have no side effects.
#define OKK_DUMP(name, address, shape, stride) \
  OKK_DUMP_AS(OKK_DUMP_FLOAT32, name, address, shape, stride)

// The same for another type of element.
#define OKK_DUMP_AS(type, name, address, shape, stride) \
  OKK_IF_DUMPING(okk_dump_local(type, name, address, shape, stride))

typedef enum {
  OKK_DUMP_FLOAT32,
  OKK_DUMP_INT32,
  OKK_DUMP_UINT32,
  OKK_DUMP_INT16,
  OKK_DUMP_UINT16,
  OKK_DUMP_INT8,
  OKK_DUMP_UINT8,
} okk_dump_type_t;

static inline int okk_dump_local(okk_dump_type_t type, const char* name, local_addr_t address,
                                 const dim4* shape, const dim4* stride) {
  okk_dump_request_t request = {"", type, address, {0}, stride != 0, {0}};
  if (shape) __builtin_memcpy(request.shape, shape, sizeof request.shape);
  if (stride) __builtin_memcpy(request.stride, stride, sizeof request.stride);
  return okk_send_dump(name, request);
}

// ---- The device ----

// 64 NPUs, each with 32 execution units and 512 KiB of local memory in 8 banks.
int okk_npu_num(void);
unsigned int okk_eu_num(void);
unsigned int okk_local_mem_size_per_npu(void);
unsigned int okk_local_mem_bank_per_npu(void);

// The system addresses of the memories, and the bytes that a kernel may use there.
unsigned long long okk_global_mem_start_addr(void);
unsigned int okk_local_mem_start_addr(void);
unsigned int okk_l2_sram_start_addr(void);
unsigned int okk_l2_sram_size(void);
unsigned int okk_dtcm_start_addr(void);
unsigned int okk_dtcm_size(void);

// The part of the L2 SRAM that is set aside for lookup tables, as an offset from 0x10000000.
unsigned int okk_lookup_table_start_addr(void);
unsigned int okk_lookup_table_size(void);

// Pointers through which the CPU reads and writes device memory, slowly. `idx` is an NPU and its
// `addr` an offset; the others take system addresses. The CPU reaches the first 2 GiB of global
// memory.
unsigned char* okk_local_mem_addr(unsigned int idx, unsigned int addr);
unsigned char* okk_l2_sram_addr(unsigned int addr);
unsigned char* okk_dtcm_addr(unsigned int addr);
unsigned char* okk_global_mem_addr(unsigned long long addr);

// ---- Layouts ----

// The NPU that a local address lies on.
int okk_start_npu_index(local_addr_t addr);

// The channel slots that a tensor takes on each NPU: ceil((start_idx + num_channels) / 64).
int okk_channle_num_per_npu(int start_idx, int num_channels);

// The aligned layout: each channel's h * w elements are padded to a multiple of 128 bytes.
void okk_128_byte_aligned_stride_for_32bit(dim4* stride, int start_idx, const dim4* shape);
void okk_128_byte_aligned_stride_for_16bit(dim4* stride, int start_idx, const dim4* shape);
void okk_128_byte_aligned_stride_for_8bit(dim4* stride, int start_idx, const dim4* shape);

// The compact layout: local memory without that padding.
void okk_compact_stride(dim4* stride, int start_idx, const dim4* shape);

// The continuous layout: a dense NCHW array in system memory.
void okk_continuous_stride(dim4* stride, const dim4* shape);

// ---- GDMA ----
//
// S is system memory and L local memory. Addresses are multiples of the element size. Every
// dimension is positive, and h and w are at most 65535. Strides are not negative, and w strides are
// 1. A zero source stride repeats data; in local memory a zero c stride stays within each NPU.

// dst = src
void okk_gdma_32bit_cpy_S2L(local_addr_t dst_addr, system_addr_t src_addr, const dim4* shape,
                            const dim4* dst_stride, const dim4* src_stride);
void okk_gdma_32bit_cpy_L2S(system_addr_t dst_addr, local_addr_t src_addr, const dim4* shape,
                            const dim4* dst_stride, const dim4* src_stride);
void okk_gdma_32bit_cpy_L2L(local_addr_t dst_addr, local_addr_t src_addr, const dim4* shape,
                            const dim4* dst_stride, const dim4* src_stride);
void okk_gdma_32bit_cpy_S2S(system_addr_t dst_addr, system_addr_t src_addr, const dim4* shape,
                            const dim4* dst_stride, const dim4* src_stride);
void okk_gdma_16bit_cpy_S2L(local_addr_t dst_addr, system_addr_t src_addr, const dim4* shape,
                            const dim4* dst_stride, const dim4* src_stride);
void okk_gdma_16bit_cpy_L2S(system_addr_t dst_addr, local_addr_t src_addr, const dim4* shape,
                            const dim4* dst_stride, const dim4* src_stride);
void okk_gdma_16bit_cpy_L2L(local_addr_t dst_addr, local_addr_t src_addr, const dim4* shape,
                            const dim4* dst_stride, const dim4* src_stride);
void okk_gdma_16bit_cpy_S2S(system_addr_t dst_addr, system_addr_t src_addr, const dim4* shape,
                            const dim4* dst_stride, const dim4* src_stride);
void okk_gdma_8bit_cpy_S2L(local_addr_t dst_addr, system_addr_t src_addr, const dim4* shape,
                           const dim4* dst_stride, const dim4* src_stride);
void okk_gdma_8bit_cpy_L2S(system_addr_t dst_addr, local_addr_t src_addr, const dim4* shape,
                           const dim4* dst_stride, const dim4* src_stride);
void okk_gdma_8bit_cpy_L2L(local_addr_t dst_addr, local_addr_t src_addr, const dim4* shape,
                           const dim4* dst_stride, const dim4* src_stride);
void okk_gdma_8bit_cpy_S2S(system_addr_t dst_addr, system_addr_t src_addr, const dim4* shape,
                           const dim4* dst_stride, const dim4* src_stride);

// Copies between a row-major matrix whose rows are `row_stride` elements apart and the matrix
// layout: the aligned tensor [rows, ceil(cols / cols_per_channel), 1, cols_per_channel].
// `rows` and `cols` are at most 65535.
void okk_gdma_32bit_matrix_S2L(local_addr_t dst_addr, system_addr_t src_addr, int rows, int cols,
                               int cols_per_channel, int row_stride);
void okk_gdma_32bit_matrix_L2S(system_addr_t dst_addr, local_addr_t src_addr, int rows, int cols,
                               int cols_per_channel, int row_stride);

// dst = C
void okk_gdma_32bit_set_C_system(system_addr_t dst_addr, x32 C, const dim4* shape,
                                 const dim4* dst_stride);
void okk_gdma_32bit_set_C_local(local_addr_t dst_addr, x32 C, const dim4* shape,
                                const dim4* dst_stride);
void okk_gdma_16bit_set_C_system(system_addr_t dst_addr, x16 C, const dim4* shape,
                                 const dim4* dst_stride);
void okk_gdma_16bit_set_C_local(local_addr_t dst_addr, x16 C, const dim4* shape,
                                const dim4* dst_stride);
void okk_gdma_8bit_set_C_system(system_addr_t dst_addr, x8 C, const dim4* shape,
                                const dim4* dst_stride);
void okk_gdma_8bit_set_C_local(local_addr_t dst_addr, x8 C, const dim4* shape,
                               const dim4* dst_stride);

// ---- BDC: matrices and windows ----

// output = left x right, plus `bias` (one row) on every row if `using_bias`, plus the old output if
// `result_add`. All are in the matrix layout at multiples of 128 bytes; output and bias have
// `right_cols_per_channel` and start on the right matrix's NPU. At most 65535 rows and 4095
// channels. The vendor documents at most 128 columns a channel.
void okk_bdc_matmul(local_addr_t output_addr, local_addr_t left_addr, local_addr_t right_addr,
                    local_addr_t bias_addr, int left_rows, int left_cols, int right_cols,
                    int left_cols_per_channel, int right_cols_per_channel, bool using_bias,
                    bool result_add);

// For all windows: output is aligned, at a multiple of 128 bytes. n is at most 65535, channels
// 4095, and the padded h and w 2047. Padding is 0 to 15; stride and dilation are 1 to 15. NULL
// means no padding, stride 1 and dilation 1. A bias is the compact tensor [1, channels, 1, 1].

// The weights are pairs of input channels, [ceil(input c / 2), output_c, kernel_h, kernel_w] at a
// multiple of 8 bytes. `kernel_stride` counts pairs and must not be NULL. Without
// `input_stride` the input is aligned, at a multiple of 128 bytes.
void okk_bdc_conv2d(local_addr_t output_addr, local_addr_t input_addr, local_addr_t weight_addr,
                    local_addr_t bias_addr, const dim4* input_shape, int output_c, int kernel_h,
                    int kernel_w, const dim4* input_stride, const dim4* kernel_stride,
                    bool using_bias, bool result_add, const Padding* padding, const dim2* stride,
                    const dim2* dilation);

// Each channel with its own kernel, from the compact tensor [1, c, kernel_h, kernel_w]. Here and in
// pooling the input is aligned too, at a multiple of 128 bytes.
void okk_bdc_depthwise2d(local_addr_t output_addr, local_addr_t input_addr,
                         local_addr_t weight_addr, local_addr_t bias_addr, const dim4* input_shape,
                         int kernel_h, int kernel_w, bool using_bias, const Padding* padding,
                         const dim2* stride, const dim2* dilation);

// Padding counts as zero and is included in the divisor.
void okk_bdc_avg_pool2d(local_addr_t output_addr, local_addr_t input_addr, const dim4* input_shape,
                        int kernel_h, int kernel_w, const Padding* padding, const dim2* stride);

// Padding counts as -FLT_MAX.
void okk_bdc_max_pool2d(local_addr_t output_addr, local_addr_t input_addr, const dim4* input_shape,
                        int kernel_h, int kernel_w, const Padding* padding, const dim2* stride);

// ---- BDC: element by element ----
//
// For all the calls from here on: n, h and w are 1 to 65535 and c is 1 to 4095. Calls with strides
// take addresses that are multiples of 4; calls without take aligned tensors at multiples of 128.
// Operands should start on the same NPU. A zero stride repeats data within an NPU. dst may overlap
// a source: each command reads all its input before it writes.

// dst = src, and dst = C, bit for bit. The chip's cpy applies each of its two strides to the other
// tensor, so copy between different layouts with okk_bdc_32bit_or of a tensor with itself.
void okk_bdc_32bit_cpy(local_addr_t dst_addr, local_addr_t src_addr, const dim4* shape,
                       const dim4* dst_stride, const dim4* src_stride);
void okk_bdc_32bit_set_C(local_addr_t dst_addr, x32 C, const dim4* shape, const dim4* dst_stride);

// fp32 arithmetic. X_C is `src X C`, and C_X is `C X src`.
void okk_bdc_add(local_addr_t dst_addr, local_addr_t src0_addr, local_addr_t src1_addr,
                 const dim4* shape, const dim4* dst_stride, const dim4* src0_stride,
                 const dim4* src1_stride);
void okk_bdc_add_C(local_addr_t dst_addr, local_addr_t src_addr, float C, const dim4* shape,
                   const dim4* dst_stride, const dim4* src_stride);
void okk_bdc_sub(local_addr_t dst_addr, local_addr_t src0_addr, local_addr_t src1_addr,
                 const dim4* shape, const dim4* dst_stride, const dim4* src0_stride,
                 const dim4* src1_stride);
void okk_bdc_sub_C(local_addr_t dst_addr, local_addr_t src_addr, float C, const dim4* shape,
                   const dim4* dst_stride, const dim4* src_stride);
void okk_bdc_C_sub(local_addr_t dst_addr, local_addr_t src_addr, float C, const dim4* shape,
                   const dim4* dst_stride, const dim4* src_stride);
void okk_bdc_mul(local_addr_t dst_addr, local_addr_t src0_addr, local_addr_t src1_addr,
                 const dim4* shape, const dim4* dst_stride, const dim4* src0_stride,
                 const dim4* src1_stride);
void okk_bdc_mul_C(local_addr_t dst_addr, local_addr_t src_addr, float C, const dim4* shape,
                   const dim4* dst_stride, const dim4* src_stride);

// The numerator times okk_bdc_reciprocal of the denominator.
void okk_bdc_div(local_addr_t dst_addr, local_addr_t src0_addr, local_addr_t src1_addr,
                 const dim4* shape, const dim4* dst_stride, const dim4* src0_stride,
                 const dim4* src1_stride);
void okk_bdc_div_C(local_addr_t dst_addr, local_addr_t src_addr, float C, const dim4* shape,
                   const dim4* dst_stride, const dim4* src_stride);
void okk_bdc_C_div(local_addr_t dst_addr, local_addr_t src_addr, float C, const dim4* shape,
                   const dim4* dst_stride, const dim4* src_stride);

// dst += src0 * src1, and dst += src * C. The product is rounded first.
void okk_bdc_mac(local_addr_t dst_addr, local_addr_t src0_addr, local_addr_t src1_addr,
                 const dim4* shape, const dim4* dst_stride, const dim4* src0_stride,
                 const dim4* src1_stride);
void okk_bdc_mac_C(local_addr_t dst_addr, local_addr_t src_addr, float C, const dim4* shape,
                   const dim4* dst_stride, const dim4* src_stride);

// The larger and the smaller operand. If either is NaN, the result is the second.
void okk_bdc_max(local_addr_t dst_addr, local_addr_t src0_addr, local_addr_t src1_addr,
                 const dim4* shape, const dim4* dst_stride, const dim4* src0_stride,
                 const dim4* src1_stride);
void okk_bdc_max_C(local_addr_t dst_addr, local_addr_t src_addr, float C, const dim4* shape,
                   const dim4* dst_stride, const dim4* src_stride);
void okk_bdc_min(local_addr_t dst_addr, local_addr_t src0_addr, local_addr_t src1_addr,
                 const dim4* shape, const dim4* dst_stride, const dim4* src0_stride,
                 const dim4* src1_stride);
void okk_bdc_min_C(local_addr_t dst_addr, local_addr_t src_addr, float C, const dim4* shape,
                   const dim4* dst_stride, const dim4* src_stride);

// max(src, 0); 0 - src; and 1 / src, which is up to 4 units in the last place off.
void okk_bdc_relu(local_addr_t dst_addr, local_addr_t src_addr, const dim4* shape,
                  const dim4* dst_stride, const dim4* src_stride);
void okk_bdc_neg(local_addr_t dst_addr, local_addr_t src_addr, const dim4* shape,
                 const dim4* dst_stride, const dim4* src_stride);
void okk_bdc_reciprocal(local_addr_t dst_addr, local_addr_t src_addr, const dim4* shape,
                        const dim4* dst_stride, const dim4* src_stride);

// src + bias, src * scale, and src * scale + bias, with one scale and bias for each channel, from
// the compact tensor [1, c, 1, 1].
void okk_bdc_bias(local_addr_t dst_addr, local_addr_t src_addr, local_addr_t bias_addr,
                  const dim4* shape, const dim4* dst_stride, const dim4* src_stride);
void okk_bdc_scale(local_addr_t dst_addr, local_addr_t src_addr, local_addr_t scale_addr,
                   const dim4* shape, const dim4* dst_stride, const dim4* src_stride);
void okk_bdc_scale_bias(local_addr_t dst_addr, local_addr_t src_addr, local_addr_t scale_addr,
                        local_addr_t bias_addr, const dim4* shape, const dim4* dst_stride,
                        const dim4* src_stride);

// dst = `select_val` where the fp32 comparison holds, and 0 elsewhere. Equal means the same bits.
void okk_bdc_greater_select_value(local_addr_t dst_addr, local_addr_t src0_addr,
                                  local_addr_t src1_addr, x32 select_val, const dim4* shape,
                                  const dim4* dst_stride, const dim4* src0_stride,
                                  const dim4* src1_stride);
void okk_bdc_greater_C_select_value(local_addr_t dst_addr, local_addr_t src_addr, float C,
                                    x32 select_val, const dim4* shape, const dim4* dst_stride,
                                    const dim4* src_stride);
void okk_bdc_C_greater_select_value(local_addr_t dst_addr, local_addr_t src_addr, float C,
                                    x32 select_val, const dim4* shape, const dim4* dst_stride,
                                    const dim4* src_stride);
void okk_bdc_equal_select_value(local_addr_t dst_addr, local_addr_t src0_addr,
                                local_addr_t src1_addr, x32 select_val, const dim4* shape,
                                const dim4* dst_stride, const dim4* src0_stride,
                                const dim4* src1_stride);
void okk_bdc_equal_C_select_value(local_addr_t dst_addr, local_addr_t src_addr, float C,
                                  x32 select_val, const dim4* shape, const dim4* dst_stride,
                                  const dim4* src_stride);

// dst = src0 > src1 ? select0 : select1, and the same with "neither less nor greater". For the
// second, dst is apart from every tensor but select0.
void okk_bdc_greater_select(local_addr_t dst_addr, const fp32_or_addr_t* src0,
                            const fp32_or_addr_t* src1, const x32_or_addr_t* select0,
                            const x32_or_addr_t* select1, const dim4* shape);
void okk_bdc_equal_select(local_addr_t dst_addr, const fp32_or_addr_t* src0,
                          const fp32_or_addr_t* src1, const x32_or_addr_t* select0,
                          const x32_or_addr_t* select1, const dim4* shape);

// Bitwise operations.
void okk_bdc_32bit_and(local_addr_t dst_addr, local_addr_t src0_addr, local_addr_t src1_addr,
                       const dim4* shape, const dim4* dst_stride, const dim4* src0_stride,
                       const dim4* src1_stride);
void okk_bdc_32bit_and_C(local_addr_t dst_addr, local_addr_t src_addr, x32 C, const dim4* shape,
                         const dim4* dst_stride, const dim4* src_stride);
void okk_bdc_32bit_or(local_addr_t dst_addr, local_addr_t src0_addr, local_addr_t src1_addr,
                      const dim4* shape, const dim4* dst_stride, const dim4* src0_stride,
                      const dim4* src1_stride);
void okk_bdc_32bit_or_C(local_addr_t dst_addr, local_addr_t src_addr, x32 C, const dim4* shape,
                        const dim4* dst_stride, const dim4* src_stride);
void okk_bdc_32bit_xor(local_addr_t dst_addr, local_addr_t src0_addr, local_addr_t src1_addr,
                       const dim4* shape, const dim4* dst_stride, const dim4* src0_stride,
                       const dim4* src1_stride);
void okk_bdc_32bit_xor_C(local_addr_t dst_addr, local_addr_t src_addr, x32 C, const dim4* shape,
                         const dim4* dst_stride, const dim4* src_stride);

// The first operand shifted by the second, which is -32 to 32: left if positive, right if negative.
// 32 either way changes nothing. Arithmetic shifts take int32 and logical shifts uint32.
void okk_bdc_32bit_arithmetic_shift(local_addr_t dst_addr, local_addr_t src0_addr,
                                    local_addr_t src1_addr, const dim4* shape,
                                    const dim4* dst_stride, const dim4* src0_stride,
                                    const dim4* src1_stride);
void okk_bdc_32bit_arithmetic_shift_C(local_addr_t dst_addr, local_addr_t src_addr, int C,
                                      const dim4* shape, const dim4* dst_stride,
                                      const dim4* src_stride);
void okk_bdc_32bit_C_arithmetic_shift(local_addr_t dst_addr, local_addr_t src_addr, int C,
                                      const dim4* shape, const dim4* dst_stride,
                                      const dim4* src_stride);
void okk_bdc_32bit_logical_shift(local_addr_t dst_addr, local_addr_t src0_addr,
                                 local_addr_t src1_addr, const dim4* shape, const dim4* dst_stride,
                                 const dim4* src0_stride, const dim4* src1_stride);
void okk_bdc_32bit_logical_shift_C(local_addr_t dst_addr, local_addr_t src_addr, int C,
                                   const dim4* shape, const dim4* dst_stride,
                                   const dim4* src_stride);
void okk_bdc_32bit_C_logical_shift(local_addr_t dst_addr, local_addr_t src_addr, unsigned int C,
                                   const dim4* shape, const dim4* dst_stride,
                                   const dim4* src_stride);

// ---- BDC: functions and casts ----

// 1 / sqrt(src) by three Newton steps, and its reciprocal.
void okk_bdc_rsqrt(local_addr_t dst_addr, local_addr_t src_addr, const dim4* shape);
void okk_bdc_sqrt(local_addr_t dst_addr, local_addr_t src_addr, const dim4* shape);

// The Taylor polynomial of exp of degree `num_series`, 1 to 64. Accurate only near zero.
void okk_bdc_taylor_exp(local_addr_t dst_addr, local_addr_t src_addr, const dim4* shape,
                        int num_series);

// exp of an int32 from -103 to 88.
void okk_bdc_lookup_exp(local_addr_t dst_addr, local_addr_t src_addr, const dim4* shape);

// exp, sigmoid and tanh of -103 to 88, as a table for the integer part and a polynomial of degree
// `num_series` (1 to 64, or 32 where it is not given) for the rest. `work_addr` is a scratch tensor
// of the same shape, apart from the other two. Only for sigmoid may dst be src.
void okk_bdc_exp(local_addr_t dst_addr, local_addr_t src_addr, local_addr_t work_addr,
                 const dim4* shape);
void okk_bdc_exp_tunable(local_addr_t dst_addr, local_addr_t src_addr, local_addr_t work_addr,
                         const dim4* shape, int num_series);
void okk_bdc_sigmoid(local_addr_t dst_addr, local_addr_t src_addr, local_addr_t work_addr,
                     const dim4* shape);
void okk_bdc_sigmoid_tunable(local_addr_t dst_addr, local_addr_t src_addr, local_addr_t work_addr,
                             const dim4* shape, int num_series);
void okk_bdc_tanh(local_addr_t dst_addr, local_addr_t src_addr, local_addr_t work_addr,
                  const dim4* shape);
void okk_bdc_tanh_tunable(local_addr_t dst_addr, local_addr_t src_addr, local_addr_t work_addr,
                          const dim4* shape, int num_series);

// Truncates towards zero and saturates.
void okk_bdc_fp32_to_int32(local_addr_t dst_addr, local_addr_t src_addr, const dim4* shape);

// For -128 to 127: only the low byte counts.
void okk_bdc_lookup_int32_to_fp32(local_addr_t dst_addr, local_addr_t src_addr, const dim4* shape);

// int8 or uint8 to fp32, from the 4N packing (see below) or from plain bytes. All three tensors are
// aligned or all are compact, at multiples of 4; compact channels of plain bytes are padded to 4
// bytes. `work_addr` is a scratch tensor of the source's size, apart from dst.
void okk_bdc_4N_int8_to_fp32(local_addr_t dst_addr, local_addr_t src_addr, local_addr_t work_addr,
                             const dim4* shape, bool is_signed, bool is_aligned_layout);
void okk_bdc_int8_to_fp32(local_addr_t dst_addr, local_addr_t src_addr, local_addr_t work_addr,
                          const dim4* shape, bool is_signed, bool is_aligned_layout);

// ---- BDC: packed fixed point ----
//
// A 32-bit word holds the 8-bit elements of four consecutive n (4N), or the 16-bit elements of two
// (2N). `shape` counts elements and strides count words. Tensors start on NPU 0, strides are not
// negative, and a 16-bit dst is apart from 8-bit sources. A constant must fit its type.
// Results are shifted right by `rshift`, 0 to 31, rounding halves up, and saturate.

// The result type is unsigned exactly if both sources are.
void okk_bdc_fixed_point_packed_add(local_addr_t dst_addr, local_addr_t src0_addr,
                                    local_addr_t src1_addr, const dim4* shape,
                                    const dim4* dst_stride, const dim4* src0_stride,
                                    const dim4* src1_stride, op_type_t op_type, int rshift);
void okk_bdc_fixed_point_packed_add_C(local_addr_t dst_addr, local_addr_t src_addr, int C,
                                      const dim4* shape, const dim4* dst_stride,
                                      const dim4* src_stride, op_type_t op_type, int rshift);

// The result type is signed.
void okk_bdc_fixed_point_packed_sub(local_addr_t dst_addr, local_addr_t src0_addr,
                                    local_addr_t src1_addr, const dim4* shape,
                                    const dim4* dst_stride, const dim4* src0_stride,
                                    const dim4* src1_stride, op_type_t op_type, int rshift);
void okk_bdc_fixed_point_packed_sub_C(local_addr_t dst_addr, local_addr_t src_addr, int C,
                                      const dim4* shape, const dim4* dst_stride,
                                      const dim4* src_stride, op_type_t op_type, int rshift);
void okk_bdc_fixed_point_packed_C_sub(local_addr_t dst_addr, local_addr_t src_addr, int C,
                                      const dim4* shape, const dim4* dst_stride,
                                      const dim4* src_stride, op_type_t op_type, int rshift);

// The sources have 8 bits. The result type is unsigned exactly if both are.
void okk_bdc_fixed_point_packed_mul(local_addr_t dst_addr, local_addr_t src0_addr,
                                    local_addr_t src1_addr, const dim4* shape,
                                    const dim4* dst_stride, const dim4* src0_stride,
                                    const dim4* src1_stride, op_type_t op_type, int rshift);
void okk_bdc_fixed_point_packed_mul_C(local_addr_t dst_addr, local_addr_t src_addr, int C,
                                      const dim4* shape, const dim4* dst_stride,
                                      const dim4* src_stride, op_type_t op_type, int rshift);

// dst = (dst << lshift) + product, with `lshift` 0 to 14. The sources have 8 bits and dst 16. An
// unsigned result needs unsigned sources and `is_origin_dst_signed` false. The old dst is read as
// the result's type.
void okk_bdc_fixed_point_packed_mac(local_addr_t dst_addr, local_addr_t src0_addr,
                                    local_addr_t src1_addr, const dim4* shape,
                                    const dim4* dst_stride, const dim4* src0_stride,
                                    const dim4* src1_stride, bool is_origin_dst_signed,
                                    op_type_t op_type, int lshift, int rshift);
void okk_bdc_fixed_point_packed_mac_C(local_addr_t dst_addr, local_addr_t src_addr, int C,
                                      const dim4* shape, const dim4* dst_stride,
                                      const dim4* src_stride, bool is_origin_dst_signed,
                                      op_type_t op_type, int lshift, int rshift);

// All three types are the same.
void okk_bdc_fixed_point_packed_max(local_addr_t dst_addr, local_addr_t src0_addr,
                                    local_addr_t src1_addr, const dim4* shape,
                                    const dim4* dst_stride, const dim4* src0_stride,
                                    const dim4* src1_stride, op_type_t op_type);
void okk_bdc_fixed_point_packed_max_C(local_addr_t dst_addr, local_addr_t src_addr, int C,
                                      const dim4* shape, const dim4* dst_stride,
                                      const dim4* src_stride, op_type_t op_type);
void okk_bdc_fixed_point_packed_min(local_addr_t dst_addr, local_addr_t src0_addr,
                                    local_addr_t src1_addr, const dim4* shape,
                                    const dim4* dst_stride, const dim4* src0_stride,
                                    const dim4* src1_stride, op_type_t op_type);
void okk_bdc_fixed_point_packed_min_C(local_addr_t dst_addr, local_addr_t src_addr, int C,
                                      const dim4* shape, const dim4* dst_stride,
                                      const dim4* src_stride, op_type_t op_type);

// The first operand shifted by the second, which is -16 to 16: left if positive, right if negative.
// Arithmetic shifts take int16 and logical shifts uint16.
void okk_bdc_fixed_point_packed_16bit_arithmetic_shift(
    local_addr_t dst_addr, local_addr_t src0_addr, local_addr_t src1_addr, const dim4* shape,
    const dim4* dst_stride, const dim4* src0_stride, const dim4* src1_stride);
void okk_bdc_fixed_point_packed_16bit_arithmetic_shift_C(local_addr_t dst_addr,
                                                         local_addr_t src_addr, short C,
                                                         const dim4* shape, const dim4* dst_stride,
                                                         const dim4* src_stride);
void okk_bdc_fixed_point_packed_16bit_C_arithmetic_shift(local_addr_t dst_addr,
                                                         local_addr_t src_addr, short C,
                                                         const dim4* shape, const dim4* dst_stride,
                                                         const dim4* src_stride);
void okk_bdc_fixed_point_packed_16bit_logical_shift(local_addr_t dst_addr, local_addr_t src0_addr,
                                                    local_addr_t src1_addr, const dim4* shape,
                                                    const dim4* dst_stride, const dim4* src0_stride,
                                                    const dim4* src1_stride);
void okk_bdc_fixed_point_packed_16bit_logical_shift_C(local_addr_t dst_addr, local_addr_t src_addr,
                                                      short C, const dim4* shape,
                                                      const dim4* dst_stride,
                                                      const dim4* src_stride);
void okk_bdc_fixed_point_packed_16bit_C_logical_shift(local_addr_t dst_addr, local_addr_t src_addr,
                                                      unsigned short C, const dim4* shape,
                                                      const dim4* dst_stride,
                                                      const dim4* src_stride);

// The high or the low byte of each 16-bit element. `work_addr` is a 16-bit scratch tensor, apart
// from dst.
void okk_bdc_fixed_point_packed_16bit_split_high_8bit(local_addr_t dst_addr, local_addr_t src_addr,
                                                      const dim4* shape, const dim4* dst_stride,
                                                      const dim4* src_stride);
void okk_bdc_fixed_point_packed_16bit_split_low_8bit(local_addr_t dst_addr, local_addr_t src_addr,
                                                     local_addr_t work_addr, const dim4* shape,
                                                     const dim4* dst_stride, const dim4* src_stride,
                                                     const dim4* work_stride);

// A 16-bit tensor, given as its split bytes, times an 8-bit one. Not for S16_MUL_U8_TO_S16.
void okk_bdc_fixed_point_packed_16bit_mul_8bit(local_addr_t dst_addr, local_addr_t src0_high_addr,
                                               local_addr_t src0_low_addr, local_addr_t src1_addr,
                                               const dim4* shape, const dim4* dst_stride,
                                               const dim4* src0_high_stride,
                                               const dim4* src0_low_stride, const dim4* src1_stride,
                                               mul_type_t mul_type, int rshift);

// int16 times uint8. `work_addr` is a 16-bit scratch tensor, and the other two have 8 bits.
void okk_bdc_fixed_point_packed_s16_mul_u8_to_s16(
    local_addr_t dst_addr, local_addr_t src0_addr, local_addr_t src1_addr, local_addr_t work_addr,
    local_addr_t work_high_addr, local_addr_t work_low_addr, const dim4* shape,
    const dim4* dst_stride, const dim4* src0_stride, const dim4* src1_stride,
    const dim4* work_stride, const dim4* work_high_stride, const dim4* work_low_stride, int rshift);

#endif  // OKK_H
