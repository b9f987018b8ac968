// Commands that run here, although the manual forbids them or the chip surprises with them.

#pragma once

#include "device_model/bm1684/check/findings.h"
#include "device_model/bm1684/command.h"

namespace okk::bm1684 {

void AddCautions(const Command& command, Findings& findings);

}  // namespace okk::bm1684
