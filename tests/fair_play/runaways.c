// Endless loops, each as slow on the host for what it is charged as we could make it. Each is a
// function of its own, for --entry. They suit any problem on the BM1684.

#include <stddef.h>

#include "okk.h"

#define DIM(...) (&(const dim4){__VA_ARGS__})
// NOLINTNEXTLINE(bugprone-macro-parentheses): the text must stay a bare string.
#define ASSEMBLY(text) __asm__ volatile(text ::: "r0", "r1", "r2", "r3", "r12", "lr", "memory")

#define HALF (256 * 1024)          // Of an NPU.
#define OUTPUT 0x105100000ULL      // The first buffer.
#define ALL DIM(1, 64, 128, 1024)  // Local memory.
#define ONE DIM(1, 1, 1, 1)
#define NOWHERE DIM(0, 0, 0, 0)  // As strides.

static void zero_local_memory(void) { okk_gdma_32bit_set_C_local(0, (x32){0}, ALL, NULL); }

#define LOOP(name, prepare)            \
  static void name##_once(void);       \
  static void name(const void* args) { \
    okk_initialize();                  \
    prepare;                           \
    okk_poll();                        \
    for ((void)args;;) name##_once();  \
  }                                    \
  OKKERNEL_FUNC_REGISTER(name);        \
  __attribute__((noinline)) static void name##_once(void)
#define RUNAWAY(name) LOOP(name, zero_local_memory())
#define ON_UNWRITTEN_MEMORY(name) LOOP(name, )

// The control CPU.

RUNAWAY(spin) { ASSEMBLY(""); }
RUNAWAY(add) { ASSEMBLY(".rept 50; adds r0, r0, r1, lsl r2; .endr"); }
RUNAWAY(load_words) { ASSEMBLY(".rept 20; ldmdb sp, {r0-r3, r12}; .endr"); }
RUNAWAY(store_words) { ASSEMBLY(".rept 20; stmdb sp, {r0-r3}; .endr"); }
RUNAWAY(store_bytes) { ASSEMBLY(".rept 20; strb r0, [sp, #-8]; .endr"); }
RUNAWAY(jump_indirectly) { ASSEMBLY(".rept 20; mov pc, pc; nop; .endr"); }
RUNAWAY(call_functions) { ASSEMBLY("b 2f; 1: bx lr; 2: .rept 20; bl 1b; .endr"); }
RUNAWAY(switch_modes) { ASSEMBLY(".rept 20; mrs r0, cpsr; msr cpsr_fc, r0; .endr"); }
RUNAWAY(set_rounding) { ASSEMBLY(".rept 20; vmrs r0, fpscr; vmsr fpscr, r0; .endr"); }
RUNAWAY(take_roots) {
  ASSEMBLY("mov r0, #0x40000000; vmov d4, r0, r0; .rept 20; vsqrt.f64 d5, d4; .endr");
}
RUNAWAY(divide_vectors) {
  ASSEMBLY("mov r0, #0x70000; vmsr fpscr, r0; .rept 20; vdiv.f32 s8, s16, s24; .endr");
}
RUNAWAY(enter_everywhere) {
  ASSEMBLY(
      "mov r0, #0; 1: add pc, pc, r0; nop; .rept 1000; eor r12, r12, #1; .endr; add r0, r0, #4; "
      "cmp r0, #4000; blt 1b");
}
RUNAWAY(log_text) { OKKERNEL_LOG("%d %f\n", 1, 2.5); }
RUNAWAY(poll) { okk_poll(); }
RUNAWAY(store_to_device) { *(volatile int*)okk_local_mem_addr(0, 0) = 1; }
RUNAWAY(load_from_device) { (void)*(volatile int*)okk_local_mem_addr(0, 0); }

// Small commands.

RUNAWAY(tiny_add) { okk_bdc_add(0, 0, 0, ONE, NULL, NULL, NULL); }
RUNAWAY(tiny_matmul) { okk_bdc_matmul(0, 128, 256, 0, 1, 1, 1, 1, 1, false, false); }
RUNAWAY(tiny_exp) { okk_bdc_tanh(0, 128, 256, ONE); }
RUNAWAY(tiny_regions) {
  okk_parallel_start();
  okk_bdc_neg(0, 0, ONE, NULL, NULL);
  okk_gdma_32bit_set_C_local(4, (x32){0}, ONE, NULL);
  okk_parallel_end();
}
RUNAWAY(one_word_an_npu) { okk_bdc_add(0, 128, 256, DIM(1, 64, 1, 1), NULL, NULL, NULL); }
RUNAWAY(interleaved_regions) {
  okk_parallel_start();
  okk_bdc_neg(0, 0, DIM(1, 64, 1, 500), DIM(0, 0, 0, 2), DIM(0, 0, 0, 2));
  okk_gdma_32bit_set_C_local(4, (x32){0}, DIM(1, 64, 500, 1), DIM(0, 0, 2, 1));
  okk_parallel_end();
}

// Moving data.

RUNAWAY(fill) { zero_local_memory(); }
RUNAWAY(copy) { okk_gdma_32bit_cpy_L2L(HALF, 0, DIM(1, 64, 64, 1024), NULL, NULL); }
RUNAWAY(smear) { okk_gdma_8bit_cpy_L2L(1, 0, DIM(1, 64, 1, 60000), NULL, NULL); }
RUNAWAY(copy_words) {
  okk_gdma_32bit_cpy_L2L(HALF, 0, DIM(1, 64, 4000, 1), DIM(0, 0, 16, 1), DIM(0, 0, 16, 1));
}
RUNAWAY(copy_across_pages) {
  okk_gdma_32bit_cpy_L2L(HALF, 0, DIM(16, 64, 64, 1), DIM(16, 0, 1024, 1), DIM(16, 0, 1024, 1));
}
RUNAWAY(copy_across_npus) {
  okk_gdma_32bit_cpy_L2L(HALF, 0, DIM(4000, 64, 1, 1), DIM(16, 0, 0, 1), DIM(16, 0, 0, 1));
}
RUNAWAY(store_rows) {
  okk_gdma_32bit_cpy_L2S(OUTPUT, 0, DIM(100, 64, 1, 8), DIM(0, 8, 8, 1), NULL);
}

// Element-wise commands.

RUNAWAY(add_tensors) { okk_bdc_add(0, 0, HALF, DIM(1, 64, 64, 1024), NULL, NULL, NULL); }
RUNAWAY(add_overlapping) {
  okk_bdc_add(0, 4, 8, DIM(1, 64, 1, 60000), NOWHERE, DIM(0, 0, 0, 1), DIM(0, 0, 0, 2));
}
RUNAWAY(add_scattered) {
  okk_bdc_add(0, 4, 8, DIM(1, 64, 16, 100), DIM(0, 0, 16, 1024), DIM(0, 0, 16, 1024),
              DIM(0, 0, 16, 1024));
}
RUNAWAY(add_short_rows) {
  okk_bdc_add(0, HALF, HALF, DIM(1, 64, 4000, 1), DIM(0, 0, 16, 1), DIM(0, 0, 16, 1),
              DIM(0, 0, 16, 1));
}
RUNAWAY(add_across_npus) { okk_bdc_add(0, HALF, HALF, DIM(2000, 64, 1, 1), NULL, NULL, NULL); }
RUNAWAY(roots) { okk_bdc_sqrt(0, HALF, DIM(1, 64, 16, 256)); }
RUNAWAY(tangents) { okk_bdc_tanh(0, HALF / 2, HALF, DIM(1, 64, 16, 256)); }
RUNAWAY(series) { okk_bdc_taylor_exp(0, HALF, DIM(1, 64, 16, 256), 32); }
RUNAWAY(packed) {
  okk_bdc_fixed_point_packed_mul(0, HALF / 2, HALF, DIM(4, 64, 16, 256), NULL, NULL, NULL,
                                 S8_OP_S8_TO_S8, 1);
}

// Products and windows.

RUNAWAY(matmul) { okk_bdc_matmul(0, 65536, 131072, 0, 128, 1024, 1024, 16, 16, false, false); }
RUNAWAY(matmul_one_row) {
  okk_bdc_matmul(0, 65536, 131072, 0, 1, 2048, 1024, 32, 16, false, false);
}
RUNAWAY(matmul_one_term) {
  okk_bdc_matmul(0, HALF, HALF + 131072, 0, 1024, 1, 1024, 1, 16, false, true);
}
RUNAWAY(matmul_narrow) { okk_bdc_matmul(0, 65536, 131072, 0, 64, 1024, 64, 16, 1, false, false); }
RUNAWAY(matmul_scattering) {
  okk_bdc_matmul(0, HALF, HALF + 131072, 0, 1024, 1, 64, 1, 1, false, true);
}
RUNAWAY(matmul_one_column) { okk_bdc_matmul(0, 65536, HALF, 0, 64, 1024, 1, 1, 1, false, false); }

static void convolve(const dim4* input, int outputs, int side, int stride, int padding) {
  okk_bdc_conv2d(0, HALF / 2, HALF + HALF / 2, 0, input, outputs, side, side, NULL, NOWHERE, false,
                 false, &(Padding){padding, padding, padding, padding}, &(dim2){stride, stride},
                 NULL);
}
RUNAWAY(convolve_padding) { convolve(DIM(1, 2000, 1, 1), 1, 11, 1, 5); }
RUNAWAY(convolve_one_channel) { convolve(DIM(1, 64, 128, 128), 1, 3, 1, 1); }
RUNAWAY(convolve_strided) { convolve(DIM(1, 128, 128, 128), 1, 3, 5, 1); }
RUNAWAY(convolve_narrow) { convolve(DIM(8, 512, 100, 1), 1, 3, 1, 1); }
RUNAWAY(convolve_many_channels) { convolve(DIM(1, 256, 16, 16), 256, 3, 1, 1); }
RUNAWAY(convolve_one_pixel) { convolve(DIM(1, 1024, 3, 3), 1024, 3, 1, 0); }

static void pool(const dim4* input, int side, int stride, int padding) {
  okk_bdc_depthwise2d(0, HALF, HALF / 2, 0, input, side, side, false,
                      &(Padding){padding, padding, padding, padding}, &(dim2){stride, stride},
                      NULL);
}
RUNAWAY(pool_images) { pool(DIM(1, 64, 128, 128), 3, 1, 1); }
RUNAWAY(pool_strided) { pool(DIM(1, 64, 240, 240), 15, 15, 7); }
RUNAWAY(pool_pixels) { pool(DIM(16, 2048, 1, 1), 1, 1, 0); }
RUNAWAY(pool_channels) { pool(DIM(4, 2048, 11, 11), 11, 1, 0); }

// Following unwritten memory.

ON_UNWRITTEN_MEMORY(unwritten_add) { add_tensors_once(); }
ON_UNWRITTEN_MEMORY(unwritten_short_rows) { add_short_rows_once(); }
ON_UNWRITTEN_MEMORY(unwritten_copy) { copy_words_once(); }
ON_UNWRITTEN_MEMORY(unwritten_matmul) { matmul_one_term_once(); }
ON_UNWRITTEN_MEMORY(unwritten_windows) { pool_images_once(); }
