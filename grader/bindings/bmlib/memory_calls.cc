// The calls for descriptors, and those that allocate and free.

#include <fmt/core.h>

#include <climits>

#include "base/usage_error.h"
#include "grader/bindings/bmlib/card.h"
#include "grader/bindings/bmlib/status.h"

namespace okk::bmlib {
namespace {

// The size is the product of the factors.
bm_status_t Malloc(std::string_view call, bm_handle_t handle, bm_device_mem_t* memory,
                   std::initializer_list<int64_t> factors) {
  return Guarded(call, [&] {
    RequirePointer(memory, "the place for the descriptor");
    *memory = bm_mem_null();
    Card& card = CardOf(handle);
    int64_t bytes = 1;
    for (const int64_t factor : factors) {
      if (factor < 1 || (bytes *= factor) > UINT_MAX) {
        throw UsageError("the size must be at least 1 byte, and below 4 GiB");
      }
    }
    try {
      *memory = bm_mem_from_device(card.Allocate(handle, bytes), bytes);
    } catch (const UsageError&) {
      Say(fmt::format("{}: the device has no room for {} more bytes", call, bytes));
      return BM_ERR_NOMEM;
    }
    return BM_SUCCESS;
  });
}

bm_mem_desc_t DescriptorOf(bm_mem_type_t type) {
  bm_mem_desc_t memory{};
  memory.flags.u.mem_type = type;
  return memory;
}

}  // namespace
}  // namespace okk::bmlib

using okk::bmlib::DescriptorOf;
using okk::bmlib::Malloc;

// NOLINTBEGIN(readability-identifier-naming,google-runtime-int)

bm_device_mem_t bm_mem_null() { return DescriptorOf(BM_MEM_TYPE_INVALID); }

bm_device_mem_t bm_mem_from_device(unsigned long long address, unsigned int bytes) {
  bm_device_mem_t memory = DescriptorOf(BM_MEM_TYPE_DEVICE);
  memory.u.device.device_addr = address;
  memory.size = bytes;
  return memory;
}

bm_system_mem_t bm_mem_from_system(void* address) {
  bm_system_mem_t memory = DescriptorOf(BM_MEM_TYPE_SYSTEM);
  memory.u.system.system_addr = address;
  return memory;
}

bm_mem_type_t bm_mem_get_type(bm_mem_desc_t memory) { return memory.flags.u.mem_type; }

unsigned long long bm_mem_get_device_addr(bm_mem_desc_t memory) {
  return memory.u.device.device_addr;
}

unsigned int bm_mem_get_device_size(bm_mem_desc_t memory) { return memory.size; }

void* bm_mem_get_system_addr(bm_mem_desc_t memory) { return memory.u.system.system_addr; }

void bm_mem_set_device_addr(bm_mem_desc_t* memory, unsigned long long address) {
  memory->u.device.device_addr = address;
}

void bm_mem_set_device_size(bm_mem_desc_t* memory, unsigned int bytes) { memory->size = bytes; }

void bm_mem_set_system_addr(bm_mem_desc_t* memory, void* address) {
  memory->u.system.system_addr = address;
}

void bm_set_device_mem(bm_device_mem_t* memory, unsigned int bytes, unsigned long long address) {
  *memory = bm_mem_from_device(address, bytes);
}

bm_status_t bm_malloc_device_byte(bm_handle_t handle, bm_device_mem_t* memory, unsigned int bytes) {
  return Malloc(__func__, handle, memory, {bytes});
}

bm_status_t bm_malloc_device_byte_heap(bm_handle_t handle, bm_device_mem_t* memory, int /*heap*/,
                                       unsigned int bytes) {
  return Malloc(__func__, handle, memory, {bytes});
}

bm_status_t bm_malloc_device_byte_heap_mask(bm_handle_t handle, bm_device_mem_t* memory,
                                            int /*heaps*/, unsigned int bytes) {
  return Malloc(__func__, handle, memory, {bytes});
}

bm_status_t bm_malloc_device_dword(bm_handle_t handle, bm_device_mem_t* memory, int words) {
  return Malloc(__func__, handle, memory, {4, words});
}

bm_status_t bm_malloc_neuron_device(bm_handle_t handle, bm_device_mem_t* memory, int n, int c,
                                    int h, int w) {
  return Malloc(__func__, handle, memory, {4, n, c, h, w});
}

void bm_free_device(bm_handle_t handle, bm_device_mem_t memory) {
  if (bm_mem_get_type(memory) == BM_MEM_TYPE_INVALID) return;
  okk::bmlib::Guarded(__func__, [&] {
    okk::bmlib::CardOf(handle).Free(bm_mem_get_device_addr(memory));
    return BM_SUCCESS;
  });
}

// NOLINTEND(readability-identifier-naming,google-runtime-int)
