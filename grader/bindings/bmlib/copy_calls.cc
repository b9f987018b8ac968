// The calls that copy and fill. They take no simulated time, and they pass on which bytes were
// never written, so that a later kernel's use of those is still found.

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "base/usage_error.h"
#include "grader/bindings/bmlib/card.h"
#include "grader/bindings/bmlib/status.h"

namespace okk::bmlib {
namespace {

// Bytes that lie within a descriptor, and within one allocation.
struct Part {
  Part(GlobalMemory& memory, const bm_device_mem_t& descriptor, uint64_t offset, uint64_t bytes)
      : buffer(Holder(memory, descriptor, offset, bytes)) {
    const int64_t address = bm_mem_get_device_addr(descriptor) + offset;
    start = address - buffer.address;
    data = {memory.At(address), bytes};
  }

  bool IsWritten(int64_t offset, int64_t bytes) const {
    return buffer.written.Contains({start + offset, start + offset + bytes});
  }
  void MarkWritten(int64_t offset, int64_t bytes) {
    buffer.written.Add({start + offset, start + offset + bytes});
  }

  Buffer& buffer;
  int64_t start = 0;  // In the buffer.
  std::span<std::byte> data;

 private:
  static Buffer& Holder(GlobalMemory& memory, const bm_device_mem_t& descriptor, uint64_t offset,
                        uint64_t bytes) {
    const bm_mem_type_t type = bm_mem_get_type(descriptor);
    if (type != BM_MEM_TYPE_DEVICE && type != BM_MEM_TYPE_INT8_DEVICE) {
      throw UsageError("the descriptor is not one of device memory");
    }
    if (offset > descriptor.size || bytes > descriptor.size - offset) {
      throw UsageError(fmt::format("{} bytes at offset {} do not lie within the descriptor's {}",
                                   static_cast<int64_t>(bytes), static_cast<int64_t>(offset),
                                   descriptor.size));
    }
    return memory.Holder(bm_mem_get_device_addr(descriptor) + offset, bytes);
  }
};

bm_status_t WithMemory(std::string_view call, bm_handle_t handle,
                       const std::function<void(GlobalMemory&)>& use) {
  return Guarded(call, [&] {
    CardOf(handle).WithContext([&](Context& context) { use(context.memory()); });
    return BM_SUCCESS;
  });
}

bm_status_t CopyToDevice(std::string_view call, bm_handle_t handle, const bm_device_mem_t& to,
                         const void* from, uint32_t bytes, uint32_t offset) {
  return WithMemory(call, handle, [&](GlobalMemory& memory) {
    RequirePointer(from, "the source");
    Part part(memory, to, offset, bytes);
    std::memcpy(part.data.data(), from, bytes);
    part.MarkWritten(0, bytes);
  });
}

bm_status_t CopyToHost(std::string_view call, bm_handle_t handle, void* to,
                       const bm_device_mem_t& from, uint32_t bytes, uint32_t offset) {
  return WithMemory(call, handle, [&](GlobalMemory& memory) {
    RequirePointer(to, "the destination");
    const Part part(memory, from, offset, bytes);
    std::memcpy(to, part.data.data(), bytes);
    if (part.IsWritten(0, bytes)) return;
    CardOf(handle).Warn(fmt::format("{} copies bytes of {} ({} bytes at {:#x}) that nothing wrote",
                                    call, part.buffer.name, part.buffer.bytes,
                                    part.buffer.address));
  });
}

// The source may overlap the destination.
void CopyWithin(const Part& from, int64_t from_offset, Part& to, int64_t to_offset, int64_t bytes) {
  std::memmove(&to.data[to_offset], &from.data[from_offset], bytes);
  if (from.IsWritten(from_offset, bytes)) return to.MarkWritten(to_offset, bytes);
  if (from.buffer.written.none()) return;
  std::vector<bool> written(bytes);
  for (int64_t at = 0; at < bytes; ++at) written[at] = from.IsWritten(from_offset + at, 1);
  for (int64_t at = 0; at < bytes; ++at) {
    if (written[at]) to.MarkWritten(to_offset + at, 1);
  }
}

bm_status_t CopyBytes(std::string_view call, bm_handle_t handle, const bm_device_mem_t& to,
                      uint64_t to_offset, const bm_device_mem_t& from, uint64_t from_offset,
                      uint64_t bytes) {
  return WithMemory(call, handle, [&](GlobalMemory& memory) {
    Part destination(memory, to, to_offset, bytes);
    CopyWithin(Part(memory, from, from_offset, bytes), 0, destination, 0, bytes);
  });
}

bm_status_t Fill(std::string_view call, bm_handle_t handle, const void* pattern, int pattern_bytes,
                 const bm_device_mem_t& descriptor) {
  return WithMemory(call, handle, [&](GlobalMemory& memory) {
    RequirePointer(pattern, "the pattern");
    if (pattern_bytes < 1 || pattern_bytes > 4 || descriptor.size % pattern_bytes != 0) {
      throw UsageError(
          fmt::format("a pattern of {} bytes cannot fill {}", pattern_bytes, descriptor.size));
    }
    Part part(memory, descriptor, 0, descriptor.size);
    if (part.data.empty()) return;
    std::memcpy(part.data.data(), pattern, pattern_bytes);
    for (size_t done = pattern_bytes; done < part.data.size(); done *= 2) {
      std::memcpy(&part.data[done], part.data.data(), std::min(done, part.data.size() - done));
    }
    part.MarkWritten(0, descriptor.size);
  });
}

void CheckStrides(int to_stride, int from_stride, int count, int element_bytes) {
  if (element_bytes != 1 && element_bytes != 2 && element_bytes != 4) {
    throw UsageError(fmt::format("an element has 1, 2 or 4 bytes, not {}", element_bytes));
  }
  if (count < 1 || from_stride < 0) {
    throw UsageError("the count must be positive, and the source's stride not negative");
  }
  if (to_stride != 1 && (to_stride != 4 || from_stride != 1 || element_bytes != 1)) {
    throw UsageError("the destination's stride must be 1, or 4 for a source of adjacent bytes");
  }
}

}  // namespace
}  // namespace okk::bmlib

using okk::bmlib::CopyBytes;
using okk::bmlib::CopyToDevice;
using okk::bmlib::CopyToHost;
using okk::bmlib::Fill;

// NOLINTBEGIN(readability-identifier-naming)

bm_status_t bm_memcpy_s2d(bm_handle_t handle, bm_device_mem_t to, void* from) {
  return CopyToDevice(__func__, handle, to, from, to.size, 0);
}

bm_status_t bm_memcpy_s2d_partial(bm_handle_t handle, bm_device_mem_t to, void* from,
                                  unsigned int bytes) {
  return CopyToDevice(__func__, handle, to, from, bytes, 0);
}

bm_status_t bm_memcpy_s2d_partial_offset(bm_handle_t handle, bm_device_mem_t to, void* from,
                                         unsigned int bytes, unsigned int offset) {
  return CopyToDevice(__func__, handle, to, from, bytes, offset);
}

bm_status_t bm_memcpy_d2s(bm_handle_t handle, void* to, bm_device_mem_t from) {
  return CopyToHost(__func__, handle, to, from, from.size, 0);
}

bm_status_t bm_memcpy_d2s_partial(bm_handle_t handle, void* to, bm_device_mem_t from,
                                  unsigned int bytes) {
  return CopyToHost(__func__, handle, to, from, bytes, 0);
}

bm_status_t bm_memcpy_d2s_partial_offset(bm_handle_t handle, void* to, bm_device_mem_t from,
                                         unsigned int bytes, unsigned int offset) {
  return CopyToHost(__func__, handle, to, from, bytes, offset);
}

bm_status_t bm_memcpy_d2d(bm_handle_t handle, bm_device_mem_t to, int to_offset,
                          bm_device_mem_t from, int from_offset, int words) {
  return CopyBytes(__func__, handle, to, to_offset, from, from_offset, int64_t{4} * words);
}

bm_status_t bm_memcpy_d2d_byte(bm_handle_t handle, bm_device_mem_t to, size_t to_offset,
                               bm_device_mem_t from, size_t from_offset, size_t bytes) {
  return CopyBytes(__func__, handle, to, to_offset, from, from_offset, bytes);
}

bm_status_t bm_memcpy_d2d_stride(bm_handle_t handle, bm_device_mem_t to, int to_stride,
                                 bm_device_mem_t from, int from_stride, int count,
                                 int element_bytes) {
  using okk::bmlib::Part;
  return okk::bmlib::WithMemory(__func__, handle, [&](okk::GlobalMemory& memory) {
    okk::bmlib::CheckStrides(to_stride, from_stride, count, element_bytes);
    const uint64_t bytes = element_bytes;
    const Part source(memory, from, 0, ((count - 1) * bytes * from_stride) + bytes);
    Part destination(memory, to, 0, ((count - 1) * bytes * to_stride) + bytes);
    for (int index = 0; index < count; ++index) {
      CopyWithin(source, index * bytes * from_stride, destination, index * bytes * to_stride,
                 bytes);
    }
  });
}

bm_status_t bm_memset_device(bm_handle_t handle, int pattern, bm_device_mem_t memory) {
  return Fill(__func__, handle, &pattern, sizeof pattern, memory);
}

bm_status_t bm_memset_device_ext(bm_handle_t handle, void* pattern, int pattern_bytes,
                                 bm_device_mem_t memory) {
  return Fill(__func__, handle, pattern, pattern_bytes, memory);
}

// NOLINTEND(readability-identifier-naming)
