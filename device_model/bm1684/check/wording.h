// How messages name sizes and places.

#pragma once

#include <string>

#include "device_model/bm1684/tensor.h"
#include "device_model/global_memory.h"

namespace okk::bm1684 {

// "1 byte", "64 bytes"
std::string Bytes(int64_t count);

// "offset 0x80 of NPU 3 in local memory", "0x105100040 in global memory (byte 64 of "output")"
std::string Place(Space space, int64_t address, const GlobalMemory& global);

}  // namespace okk::bm1684
