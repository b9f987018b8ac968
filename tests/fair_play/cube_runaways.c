// As runaways.c, for the cube chip. A core's commands run only once it has returned, so the slowest
// loop is one that ends just within its allowance. TURNS says how often each core repeats it.

#include "cube.h"

#ifndef TURNS
#define TURNS (1 << 30)
#endif

#define WORKSPACE_BYTES (256 << 20)

static cube_address_t place(const cube_core_t* core, int turn) {
  return CUBE_WORKSPACE + ((core->id * 32 + turn % 32) << 17);
}

#define LOOP(name, on_cube, on_vector)                                                    \
  static void name##_once(const cube_core_t* core, int turn);                             \
  static void name##_loop(const cube_core_t* core) {                                      \
    for (int turn = 0; turn < TURNS; ++turn) name##_once(core, turn);                     \
  }                                                                                       \
  static void name(const void* args) {                                                    \
    cube_launch(on_cube, on_vector, cube_property(CUBE_CORES), WORKSPACE_BYTES, args, 4); \
  }                                                                                       \
  OKKERNEL_FUNC_REGISTER(name);                                                           \
  static void name##_once(const cube_core_t* core, int turn)
#define ON_CUBE(name) LOOP(name, name##_loop, NULL)
#define ON_VECTOR(name) LOOP(name, NULL, name##_loop)

ON_CUBE(flags) {
  cube_set_flag(CUBE_MTE2, CUBE_MAC, 0);
  cube_wait_flag(CUBE_MTE2, CUBE_MAC, 0);
}
ON_VECTOR(barriers) { cube_barrier(); }
ON_CUBE(tiny_loads) { cube_gm_to_l1(0, CUBE_WORKSPACE, 1, 32, 32, 32); }
ON_CUBE(loads) { cube_gm_to_l1(0, place(core, turn), 1, 1 << 17, 1 << 17, 1 << 17); }
ON_CUBE(scattered_loads) { cube_gm_to_l1(0, place(core, turn), 4000, 32, 32768 + 512, 32); }
ON_CUBE(conversions) { cube_gm_to_l1_nd2nz(0, place(core, turn), 256, 256, 8192, 256); }
ON_CUBE(transpositions) { cube_l1_to_l0a(0, 0, 128, 256, 256, true); }
ON_CUBE(operand_loads) { cube_l1_to_l0a(0, 0, 128, 256, 128, false); }
ON_CUBE(products) { cube_mmad(0, 0, 0, 128, 128, 256, true); }
ON_CUBE(thin_products) { cube_mmad(0, 0, 0, 128, 1, 256, true); }
ON_CUBE(unordered) {
  cube_gm_to_l1(0, CUBE_WORKSPACE, 1, 32, 32, 32);
  cube_l1_to_l0a(0, 1024, 16, 16, 16, false);
}
ON_CUBE(results) { cube_fixpipe(place(core, turn), 0, 128, 256, 256, CUBE_FP16); }
ON_CUBE(narrow_results) {
  cube_fixpipe(CUBE_WORKSPACE + 64 * core->id, 0, 2048, 1, 16384, CUBE_FP16);
}
ON_VECTOR(short_copies) { cube_vec_copy(0, 65536, 1024, 32, 64, 64); }
ON_VECTOR(vector_transpositions) { cube_vec_transpose(0, 65536, 128, 256, 512, 256); }
ON_VECTOR(multiply_adds) { cube_vec_mac(0, 65536, 32768, 2048, 16, 32, true); }
ON_VECTOR(sums) { cube_vec_add(0, 65536, 16384); }
