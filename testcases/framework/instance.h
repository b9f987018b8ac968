// One case, ready to run: seeded inputs in global memory, and the answer that they must give. The
// answer is fixed before any kernel runs. An instance serves many solutions in turn, on one thread.

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "device_model/device.h"
#include "device_model/global_memory.h"
#include "testcases/framework/comparison.h"
#include "testcases/framework/inputs/seed.h"
#include "testcases/framework/problem.h"
#include "testcases/framework/rules.h"

namespace okk {

class Instance {
 public:
  Instance(const Problem& problem, const Shape& shape, const Seed& seed, Rules rules);

  // For timing-only runs: it touches no memory, so the inputs are zero and there is no reference.
  Instance(const Problem& problem, const Shape& shape);

  // The host memory that an instance with data takes at its peak, in bytes.
  static int64_t MemoryNeed(const Problem& problem, const Shape& shape);

  // Call it before each run: it overwrites the output with a NaN that marks unwritten elements.
  Launch PrepareLaunch(CodeAddress entry);

  // Makes global memory anew, after a run that reported `wrote_outside_outputs`.
  void Rebuild();

  // Checks the output that is now in global memory.
  Comparison Compare() const;

  // The output, then the inputs, in the order of memory().buffers().
  const std::vector<TensorSpec>& tensors() const { return tensors_; }
  const GlobalMemory& memory() const { return memory_; }

  // Has the dimensions of the output.
  const Reference& reference() const { return reference_; }

 private:
  void FillInputs();

  Shape shape_;
  std::vector<TensorSpec> tensors_;
  std::optional<Seed> seed_;
  GlobalMemory memory_;
  Reference reference_;
};

}  // namespace okk
