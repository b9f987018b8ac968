// Seeded inputs. Each element is a function of the seed, its set, its tensor and its index alone,
// so every CPU makes the same ones. The generator is the ChaCha8 cipher: a kernel that has read
// some inputs cannot work out the others.

#pragma once

#include <cstdint>

#include "testcases/framework/inputs/input_set.h"
#include "testcases/framework/inputs/seed.h"
#include "testcases/framework/tensor_spec.h"

namespace okk {

// The streams of one seed are independent.
struct RandomStream {
  Seed seed;
  uint32_t tensor = 0;
  uint32_t set = 0;
};

// Draws every element from the tensor's range. The fp16 values are the fp32 ones, rounded towards
// zero, and are never denormal. Integers are always uniform.
void FillRandomly(const TensorView& tensor, const RandomStream& stream, const Draw& draw = {});

}  // namespace okk
