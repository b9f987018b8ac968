// The contents of the chip's memories during one run.

#pragma once

#include <bitset>
#include <cstddef>

#include "base/pages.h"
#include "device_model/bm1684/tensor.h"
#include "device_model/global_memory.h"

namespace okk::bm1684 {

class ChipMemory {
 public:
  // What every word of local memory holds until it is written.
  static constexpr uint32_t kUnwrittenWord = 0xDEADBEEF;
  // Two whole vectors may be loaded at any element of local memory, even its first or last.
  static constexpr int64_t kGuardBytes = 4096;

  explicit ChipMemory(const GlobalMemory& global);
  ChipMemory(const ChipMemory&) = delete;
  ~ChipMemory();

  // The start of the tensor's space, after giving its bytes their initial contents. A local tensor
  // may overflow by up to one NPU.
  std::byte* Base(const Tensor& tensor);

  // The same for a local input of a BDC command, which reads everything before it writes anything.
  // If the result may overlap the input, this is the start of a copy.
  const std::byte* BaseBefore(const Tensor& input, const Tensor& result);

 private:
  static constexpr int64_t kGranuleBytes = 4096;
  static constexpr int64_t kGranules = kNpuBytes / kGranuleBytes;

  void Initialise(const std::bitset<kGranules>& granules);

  const GlobalMemory& global_;
  Pages local_pages_;
  std::byte* local_;
  std::byte* local_copy_;
  std::bitset<kGranules> initialised_;  // Each bit stands for the same granule of every NPU.
  Pages l2_;
  Pages dtcm_;
};

}  // namespace okk::bm1684
