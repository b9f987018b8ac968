#include "device_model/control_cpu/emulator/quick_stores.h"

namespace okk {
namespace {

int64_t skipped_searches = 0;

}  // namespace

int64_t SkippedCodeSearches() { return skipped_searches; }

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {
void* __wrap_page_collection_lock_arm() { return nullptr; }
void __wrap_tb_invalidate_phys_page_fast_arm() { ++skipped_searches; }
void __wrap_page_collection_unlock_arm() {}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

}  // namespace okk
