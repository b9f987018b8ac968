#include "device_model/bm1684/execute/execute.h"

#include <xmmintrin.h>

#include "device_model/bm1684/elementwise/elementwise.h"

namespace okk::bm1684 {
namespace {

// The chip reads and writes denormals as zero. So does the host while one of these lives.
class DenormalsFlushed {
 public:
  DenormalsFlushed() { _mm_setcsr(saved_ | kFlushToZero | kDenormalsAreZero); }
  ~DenormalsFlushed() { _mm_setcsr(saved_); }

 private:
  static constexpr unsigned kFlushToZero = 0x8000;
  static constexpr unsigned kDenormalsAreZero = 0x0040;

  const unsigned saved_ = _mm_getcsr();
};

}  // namespace

void Execute(const Command& command, ChipMemory& memory) {
  const DenormalsFlushed flushed;
  std::visit([&memory](const auto& kind) { Perform(kind, memory); }, command);
}

}  // namespace okk::bm1684
