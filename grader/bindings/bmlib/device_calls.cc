// The calls for the device, for launches and for the log.

#include <fmt/core.h>

#include <cmath>
#include <cstdio>

#include "base/usage_error.h"
#include "grader/bindings/bmlib/card.h"
#include "grader/bindings/bmlib/status.h"

using okk::bmlib::Card;
using okk::bmlib::CardOf;
using okk::bmlib::Guarded;
using okk::bmlib::RequirePointer;

namespace {

std::atomic<int> log_level = BMLIB_LOG_INFO;

bm_status_t StartLaunch(std::string_view call, bm_handle_t handle, const char* function,
                        const void* argument, size_t bytes, Card::Mode mode) {
  return Guarded(call, [&] {
    RequirePointer(function, "the function's name");
    if (bytes > 0) RequirePointer(argument, "the argument");
    CardOf(handle).Launch(handle, function, {static_cast<const std::byte*>(argument), bytes}, mode);
    return BM_SUCCESS;
  });
}

bm_status_t Wait(std::string_view call, bm_handle_t handle, bm_handle_t of_handle,
                 std::optional<std::thread::id> of_thread) {
  return Guarded(call, [&] {
    return CardOf(handle).TakeFailures(of_handle, of_thread) ? BM_ERR_FAILURE : BM_SUCCESS;
  });
}

template <class T>
bm_status_t Answer(std::string_view call, T* place, T value) {
  return Guarded(call, [&] {
    RequirePointer(place, "the place for the answer");
    *place = value;
    return BM_SUCCESS;
  });
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)

bm_status_t bm_dev_getcount(int* count) { return Answer(__func__, count, 1); }

bm_status_t bm_dev_query(int devid) { return devid == 0 ? BM_SUCCESS : BM_ERR_DEVNOTREADY; }

bm_status_t bm_dev_request(bm_handle_t* handle, int devid) {
  return Guarded(__func__, [&] {
    RequirePointer(handle, "the place for the handle");
    *handle = nullptr;
    if (devid != 0) {
      throw okk::UsageError(fmt::format("there is only device 0, and no device {}", devid));
    }
    *handle = new bm_context;
    return BM_SUCCESS;
  });
}

void bm_dev_free(bm_handle_t handle) {
  Guarded(__func__, [&] {
    CardOf(handle).Close(handle);
    delete handle;
    return BM_SUCCESS;
  });
}

int bm_get_devid(bm_handle_t handle) { return handle ? 0 : -1; }

bm_status_t bm_get_chipid(bm_handle_t /*handle*/, unsigned int* chipid) {
  return Answer(__func__, chipid, 0x1684U);
}

bm_status_t okkernel_launch_async(bm_handle_t handle, const char* function, const void* argument,
                                  unsigned int bytes) {
  return StartLaunch(__func__, handle, function, argument, bytes, Card::Mode::kReturnAtOnce);
}

bm_status_t okkernel_launch_sync(bm_handle_t handle, const char* function, const void* argument,
                                 unsigned int bytes) {
  const bm_status_t status =
      StartLaunch(__func__, handle, function, argument, bytes, Card::Mode::kWait);
  return status == BM_SUCCESS ? okkernel_sync(handle) : status;
}

bm_status_t okkernel_sync(bm_handle_t handle) {
  return Wait(__func__, handle, handle, std::this_thread::get_id());
}

bm_status_t bm_thread_sync(bm_handle_t handle) {
  return Wait(__func__, handle, handle, std::this_thread::get_id());
}

bm_status_t bm_handle_sync(bm_handle_t handle) { return Wait(__func__, handle, handle, {}); }

bm_status_t bm_device_sync(bm_handle_t handle) { return Wait(__func__, handle, nullptr, {}); }

// NOLINTNEXTLINE(google-runtime-int)
bm_status_t bm_get_last_api_process_time_us(bm_handle_t handle, unsigned long* microseconds) {
  return Guarded(__func__, [&] {
    RequirePointer(handle, "the handle");
    RequirePointer(microseconds, "the place for the answer");
    *microseconds = std::lround(handle->last_microseconds);
    return BM_SUCCESS;
  });
}

bm_status_t okkernel_load_firmware(bm_handle_t handle, const char* /*tcm_file*/,
                                   const char* /*ddr_file*/) {
  return Guarded(__func__, [&] {
    CardOf(handle).Warn("no firmware is loaded: the simulator takes its kernels from OKK_KERNELS");
    return BM_SUCCESS;
  });
}

void bmlib_log(const char* tag, int level, const char* format, ...) {
  if (level > log_level || !format) return;
  va_list values;
  va_start(values, format);
  flockfile(stderr);
  std::fprintf(stderr, "[%s] ", tag ? tag : "");
  std::vfprintf(stderr, format, values);
  funlockfile(stderr);
  va_end(values);
}

int bmlib_log_get_level() { return log_level; }

void bmlib_log_set_level(int level) { log_level = level; }

// NOLINTEND(readability-identifier-naming)
