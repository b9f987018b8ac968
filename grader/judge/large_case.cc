#include "grader/judge/large_case.h"

#include <fmt/core.h>

#include <semaphore>

#include "base/free_memory.h"
#include "base/pages.h"
#include "device_model/host_fault.h"

namespace okk {
namespace {

std::binary_semaphore turn(1);  // Unlike a mutex, it may be released by another thread.

}  // namespace

LargeCase::LargeCase(int64_t bytes) {
  turn.acquire();
  ReleaseSparePages();
  if (const int64_t room = FreeMemory(); room < bytes) {
    turn.release();
    throw HostFault(
        fmt::format("this case needs {:.1f} GB of memory, and the machine has {:.1f} GB free",
                    bytes / 1e9, room / 1e9));
  }
}

LargeCase::~LargeCase() {
  ReleaseSparePages();
  turn.release();
}

}  // namespace okk
