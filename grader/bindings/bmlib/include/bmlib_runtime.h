/* The BM1684's host API, on the simulated chip. docs/engineer/bmlib.md is its manual.
 *
 * Names, values and layouts are those of the vendor's library. Any thread may make any call. One
 * that fails prints the cause on standard error. */

#ifndef OKK_BMLIB_RUNTIME_H
#define OKK_BMLIB_RUNTIME_H

/* NOLINTBEGIN: this is C, and the names are the vendor's. */
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef enum {
  BM_SUCCESS,
  BM_ERR_DEVNOTREADY,
  BM_ERR_FAILURE, /* A kernel made a mistake, or did not compile. */
  BM_ERR_TIMEOUT,
  BM_ERR_PARAM, /* The host program made one. */
  BM_ERR_NOMEM,
  BM_ERR_DATA,
  BM_ERR_BUSY,
  BM_ERR_NOFEATURE,
  BM_NOT_SUPPORTED
} bm_status_t;

/* ---- The device. There is one, number 0, which all handles share. */

typedef struct bm_context* bm_handle_t;

bm_status_t bm_dev_getcount(int* count);
bm_status_t bm_dev_query(int devid);
bm_status_t bm_dev_request(bm_handle_t* handle, int devid);
/* Waits for the launches, and frees the memory that the handle allocated. */
void bm_dev_free(bm_handle_t handle);
int bm_get_devid(bm_handle_t handle);
bm_status_t bm_get_chipid(bm_handle_t handle, unsigned int* chipid);

/* ---- Descriptors: an address and a size, which own nothing. */

typedef enum {
  BM_MEM_TYPE_DEVICE,
  BM_MEM_TYPE_HOST,
  BM_MEM_TYPE_SYSTEM,
  BM_MEM_TYPE_INT8_DEVICE,
  BM_MEM_TYPE_INVALID
} bm_mem_type_t;

typedef union {
  struct {
    bm_mem_type_t mem_type : 3;
    unsigned int gmem_heapid : 3, reserved : 26;
  } u;
  unsigned int rawflags;
} bm_mem_flags_t;

typedef struct bm_mem_desc {
  union {
    struct {
      unsigned long device_addr;
      unsigned int reserved;
      int dmabuf_fd;
    } device;
    struct {
      void* system_addr;
      unsigned int reserved0;
      int reserved1;
    } system;
  } u;
  bm_mem_flags_t flags;
  unsigned int size;
} bm_mem_desc_t, bm_device_mem_t, bm_system_mem_t;

#define BM_MEM_ADDR_NULL 0xfffffffff
#define BM_MEM_NULL (bm_mem_null())

bm_device_mem_t bm_mem_null(void);
/* Also describes a part of an allocation. */
bm_device_mem_t bm_mem_from_device(unsigned long long address, unsigned int bytes);
bm_system_mem_t bm_mem_from_system(void* address);
bm_mem_type_t bm_mem_get_type(bm_mem_desc_t memory);
unsigned long long bm_mem_get_device_addr(bm_mem_desc_t memory);
unsigned int bm_mem_get_device_size(bm_mem_desc_t memory);
void* bm_mem_get_system_addr(bm_mem_desc_t memory);
void bm_mem_set_device_addr(bm_mem_desc_t* memory, unsigned long long address);
void bm_mem_set_device_size(bm_mem_desc_t* memory, unsigned int bytes);
void bm_mem_set_system_addr(bm_mem_desc_t* memory, void* address);
void bm_set_device_mem(bm_device_mem_t* memory, unsigned int bytes, unsigned long long address);

/* ---- Global memory. It starts unwritten, and is one heap, whichever is asked for. */

bm_status_t bm_malloc_device_byte(bm_handle_t handle, bm_device_mem_t* memory, unsigned int bytes);
bm_status_t bm_malloc_device_byte_heap(bm_handle_t handle, bm_device_mem_t* memory, int heap,
                                       unsigned int bytes);
bm_status_t bm_malloc_device_byte_heap_mask(bm_handle_t handle, bm_device_mem_t* memory, int heaps,
                                            unsigned int bytes);
/* These two count words of 4 bytes. */
bm_status_t bm_malloc_device_dword(bm_handle_t handle, bm_device_mem_t* memory, int words);
bm_status_t bm_malloc_neuron_device(bm_handle_t handle, bm_device_mem_t* memory, int n, int c,
                                    int h, int w);
void bm_free_device(bm_handle_t handle, bm_device_mem_t memory);

/* ---- Copies: s is the host and d the device. Every offset is in bytes of device memory. */

bm_status_t bm_memcpy_s2d(bm_handle_t handle, bm_device_mem_t to, void* from);
bm_status_t bm_memcpy_s2d_partial(bm_handle_t handle, bm_device_mem_t to, void* from,
                                  unsigned int bytes);
bm_status_t bm_memcpy_s2d_partial_offset(bm_handle_t handle, bm_device_mem_t to, void* from,
                                         unsigned int bytes, unsigned int offset);
bm_status_t bm_memcpy_d2s(bm_handle_t handle, void* to, bm_device_mem_t from);
bm_status_t bm_memcpy_d2s_partial(bm_handle_t handle, void* to, bm_device_mem_t from,
                                  unsigned int bytes);
bm_status_t bm_memcpy_d2s_partial_offset(bm_handle_t handle, void* to, bm_device_mem_t from,
                                         unsigned int bytes, unsigned int offset);
bm_status_t bm_memcpy_d2d(bm_handle_t handle, bm_device_mem_t to, int to_offset,
                          bm_device_mem_t from, int from_offset, int words);
bm_status_t bm_memcpy_d2d_byte(bm_handle_t handle, bm_device_mem_t to, size_t to_offset,
                               bm_device_mem_t from, size_t from_offset, size_t bytes);
/* Strides count elements, of 1, 2 or 4 bytes. `to_stride` is 1, or 4 to spread adjacent bytes. */
bm_status_t bm_memcpy_d2d_stride(bm_handle_t handle, bm_device_mem_t to, int to_stride,
                                 bm_device_mem_t from, int from_stride, int count,
                                 int element_bytes);
/* Both repeat a pattern, whose size must divide that of the memory: 4 bytes, or from 1 to 4. */
bm_status_t bm_memset_device(bm_handle_t handle, int pattern, bm_device_mem_t memory);
bm_status_t bm_memset_device_ext(bm_handle_t handle, void* pattern, int pattern_bytes,
                                 bm_device_mem_t memory);

/* ---- Launches. The kernels come from the source files that OKK_KERNELS lists. */

/* Copies the argument and returns. The next wait tells whether the kernel failed. */
bm_status_t okkernel_launch_async(bm_handle_t handle, const char* function, const void* argument,
                                  unsigned int bytes);
/* Launches, and then waits as okkernel_sync does. */
bm_status_t okkernel_launch_sync(bm_handle_t handle, const char* function, const void* argument,
                                 unsigned int bytes);

/* Each waits for all launches so far, and reports a failure once. These two report those of the
 * calling thread on the handle, */
bm_status_t okkernel_sync(bm_handle_t handle);
bm_status_t bm_thread_sync(bm_handle_t handle);
/* this one those of the handle, and the last those of all handles. */
bm_status_t bm_handle_sync(bm_handle_t handle);
bm_status_t bm_device_sync(bm_handle_t handle);

/* The simulated time of the handle's last finished launch, to the nearest microsecond. */
bm_status_t bm_get_last_api_process_time_us(bm_handle_t handle, unsigned long* microseconds);

/* The simulator has no firmware, so this reads neither file, and says so. */
bm_status_t okkernel_load_firmware(bm_handle_t handle, const char* tcm_file, const char* ddr_file);
#define bmkernel_load_firmware okkernel_load_firmware

/* ---- The host program's own log, on standard error. */

#define BMLIB_LOG_QUIET (-8)
#define BMLIB_LOG_PANIC 0
#define BMLIB_LOG_FATAL 8
#define BMLIB_LOG_ERROR 16
#define BMLIB_LOG_WARNING 24
#define BMLIB_LOG_INFO 32
#define BMLIB_LOG_VERBOSE 40
#define BMLIB_LOG_DEBUG 48
#define BMLIB_LOG_TRACE 56

/* Prints unless `level` is above the one that is set, which is BMLIB_LOG_INFO at first. */
void bmlib_log(const char* tag, int level, const char* format, ...);
int bmlib_log_get_level(void);
void bmlib_log_set_level(int level);

/* Returns from the function around it if `call` fails. */
#define BM_CHECK_RET(call)                                                                     \
  do {                                                                                         \
    const bm_status_t bm_checked = (bm_status_t)(call);                                        \
    if (bm_checked == BM_SUCCESS) break;                                                       \
    bmlib_log("check", BMLIB_LOG_ERROR, "%s:%d: status %d\n", __FILE__, __LINE__, bm_checked); \
    return bm_checked;                                                                         \
  } while (0)

#include "bmlib_absent.h"

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
/* NOLINTEND */

#endif
