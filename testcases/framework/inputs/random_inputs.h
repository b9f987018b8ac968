// Seeded inputs. Each element is a function of the seed, its tensor and its index alone, so every
// CPU makes the same ones. The generator is the ChaCha8 cipher: a kernel that has read some inputs
// cannot work out the others.

#pragma once

#include <cstdint>
#include <span>

#include "testcases/framework/inputs/seed.h"
#include "testcases/framework/tensor_spec.h"

namespace okk {

struct RandomStream {
  Seed seed;
  uint32_t number = 0;  // Streams of one seed are independent.
  float magnitude = 1;
};

// Uniform between minus and plus the magnitude. The fp16 values are the fp32 ones, rounded towards
// zero, and are never denormal.
void FillUniform(const RandomStream& stream, std::span<float> values);
void FillUniform(const RandomStream& stream, std::span<HalfBits> values);

}  // namespace okk
