// The API of the cube chip, a model of Huawei's Ascend 910B1 and 950PR for learning their matmul
// techniques. It is not source-compatible with Ascend C.
//
//   cube core:    GM -MTE2-> L1 -MTE1-> L0A, L0B -MAC-> L0C -FIXPIPE-> GM
//   vector core:  GM -MTE2-> UB -VEC-> UB -MTE3-> GM
//
// A call puts a command in the queue of one pipe and returns. Each pipe works in order, and only
// flags and barriers order one pipe against another.
//
// Elements are fp16 unless a call says otherwise. A local address is a byte offset in its buffer.
// ND is the plain layout, row after row. NZ cuts a matrix into strips of 16 columns: element (r, c)
// is at byte 32 * (c / 16 * pitch + r) + 2 * (c % 16), where the pitch is at least the row count.

#ifndef OKK_CUBE_H
#define OKK_CUBE_H

#include <stdbool.h>
#include <string.h>

#include "okk_dump.h"
#include "okk_kernel.h"

// On this chip a failed assertion ends the run under any rules.
__attribute__((noreturn)) void okk_assertion_failed(const char* condition);

typedef unsigned long long cube_address_t;  // In global memory (GM).

// ---- The launch plan: the registered function. It runs on the host, before the clock starts.

#define CUBE_WORKSPACE 0x200000000ULL  // Where the scratch GM that the launch asks for starts.
#define CUBE_MAX_WORKSPACE_BYTES (1 << 30)
#define CUBE_MAX_ARGUMENT_BYTES 496

typedef enum {
  CUBE_CORES,  // Cube cores. Each comes with two vector cores.
  CUBE_L1_BYTES,
  CUBE_L0A_BYTES,
  CUBE_L0B_BYTES,
  CUBE_L0C_BYTES,
  CUBE_UB_BYTES,
} cube_property_t;

int cube_property(cube_property_t property);

typedef struct {
  int id;     // From 0, among the cores of its kind.
  int count;  // Of the launched cores of its kind.
  char argument[CUBE_MAX_ARGUMENT_BYTES] __attribute__((aligned(8)));
} cube_core_t;

// What a core runs. Every core starts with fresh global variables.
typedef void (*cube_function_t)(const cube_core_t* core);

typedef struct {
  cube_function_t on_cube_cores;
  cube_function_t on_vector_cores;
  int cores;
  unsigned int workspace_bytes;
  char argument[CUBE_MAX_ARGUMENT_BYTES];
} cube_launch_t;

// The call behind cube_launch.
void cube_start_cores(const cube_launch_t* launch);

// Runs one function on `cores` cube cores and the other on twice as many vector cores, each with a
// copy of the argument. Either may be NULL: a launch of both kinds takes longer. Call it once.
static inline void cube_launch(cube_function_t on_cube_cores, cube_function_t on_vector_cores,
                               int cores, unsigned int workspace_bytes, const void* argument,
                               size_t argument_bytes) {
  OKKERNEL_ASSERT(argument_bytes <= CUBE_MAX_ARGUMENT_BYTES);
  cube_launch_t launch = {on_cube_cores, on_vector_cores, cores, workspace_bytes, {0}};
  memcpy(launch.argument, argument, argument_bytes);
  cube_start_cores(&launch);
}

// ---- Cube cores. Addresses are multiples of 32 in L1, 512 in L0A and L0B, and 64 in L0C.

// MTE2: turns an ND block into NZ. `src_stride` is in elements, and below 65536.
void cube_gm_to_l1_nd2nz(unsigned int dst, cube_address_t src, int rows, int columns,
                         int src_stride, int dst_pitch);

// MTE2: copies rows as they are, and fills each up to a multiple of 32 bytes with zeros. Strides
// are in bytes.
void cube_gm_to_l1(unsigned int dst, cube_address_t src, int rows, int row_bytes, int src_stride,
                   int dst_stride);

// MTE1: loads the left operand from an m x k NZ block, or with `transpose` from a k x m one. Here
// and in L0B and L0C, a tile takes the room of its sizes rounded up to 16.
void cube_l1_to_l0a(unsigned int dst, unsigned int src, int m, int k, int src_pitch,
                    bool transpose);

// MTE1: loads the right operand from a k x n NZ block, or with `transpose` from an n x k one.
void cube_l1_to_l0b(unsigned int dst, unsigned int src, int k, int n, int src_pitch,
                    bool transpose);

// MAC: c = a * b, or c += a * b, in fp32 and in order of k.
void cube_mmad(unsigned int c, unsigned int a, unsigned int b, int m, int k, int n,
               bool accumulate);

typedef enum { CUBE_FP16, CUBE_FP32 } cube_type_t;

// FIXPIPE: stores an m x n tile as ND. `dst_stride` is in elements.
void cube_fixpipe(cube_address_t dst, unsigned int c, int m, int n, int dst_stride,
                  cube_type_t type);

// ---- Vector cores. Strides are in bytes. UB addresses and strides are multiples of 32, and a VEC
// command's destination may not overlap a source.

// MTE2: as cube_gm_to_l1.
void cube_gm_to_ub(unsigned int dst, cube_address_t src, int rows, int row_bytes, int src_stride,
                   int dst_stride);

// MTE3: copies exactly `row_bytes` of each row.
void cube_ub_to_gm(cube_address_t dst, unsigned int src, int rows, int row_bytes, int src_stride,
                   int dst_stride);

// VEC: `row_bytes` is a multiple of 32.
void cube_vec_copy(unsigned int dst, unsigned int src, int rows, int row_bytes, int src_stride,
                   int dst_stride);

// VEC: transposes a matrix whose sizes are multiples of 16.
void cube_vec_transpose(unsigned int dst, unsigned int src, int rows, int columns, int src_stride,
                        int dst_stride);

// VEC: dst[c] = or += the sum over r of scalars[r] * src[r][c], where dst is fp32 and `columns` a
// multiple of 16. `scalars` need only be even.
void cube_vec_mac(unsigned int dst, unsigned int src, unsigned int scalars, int rows, int columns,
                  int src_stride, bool accumulate);

// VEC: dst[i] += src[i], both fp32. `count` is a multiple of 16.
void cube_vec_add(unsigned int dst, unsigned int src, int count);

// VEC: rounds fp32 to fp16. `count` is a multiple of 16.
void cube_vec_cast(unsigned int dst, unsigned int src, int count);

// ---- Ordering.

typedef enum { CUBE_MAC, CUBE_VEC, CUBE_MTE1, CUBE_MTE2, CUBE_MTE3, CUBE_FIXPIPE } cube_pipe_t;

// Pipe `to` stops at the wait until `from` has finished all that came before the set. Each ordered
// pair of pipes has flags 0 to 7. The calls for one flag alternate: set, wait, set, wait.
void cube_set_flag(cube_pipe_t from, cube_pipe_t to, int id);
void cube_wait_flag(cube_pipe_t from, cube_pipe_t to, int id);

// Waits until every core of the launch, of both kinds, has come here and emptied its pipes.
void cube_barrier(void);

// ---- Looking inside.

typedef enum {
  CUBE_IN_L1,   // An NZ block, whose `stride` is its pitch.
  CUBE_IN_L0A,  // In these three, a whole tile. `stride` is not used.
  CUBE_IN_L0B,
  CUBE_IN_L0C,
  CUBE_IN_UB_FP16,  // In these two, rows that are `stride` bytes apart.
  CUBE_IN_UB_FP32,
} cube_dump_place_t;

// Shows a matrix in this core's memory, as all the core's calls before it leave it. It costs no
// cycles and needs no flag. Its arguments must have no side effects.
#define OKK_DUMP(name, place, address, rows, columns, stride) \
  OKK_IF_DUMPING(                                             \
      okk_send_dump(name, (okk_dump_request_t){"", place, address, {rows, columns}, 1, {stride}}))

#endif  // OKK_CUBE_H
