// A hash of what a kernel asks of its device. Renaming variables or moving code leaves it alone, so
// it tells a copied kernel. Boards store it, so it is the same in every build.

#pragma once

#include <cstdint>

#include "device_model/control_cpu/calls/call.h"

namespace okk {

uint64_t ExtendBehaviour(uint64_t hash, const CallLayout& layout, const Call& call);

}  // namespace okk
