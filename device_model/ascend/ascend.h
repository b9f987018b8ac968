// The cube chip. A run has four passes: the control CPU runs the launch plan and then each core's
// function, which records their commands; these are checked for hazards, executed, and timed. No
// core can read a tensor itself, so its commands never depend on data or on another core.

#pragma once

#include <memory>

#include "device_model/ascend/spec.h"
#include "device_model/device.h"

namespace okk::ascend {

std::unique_ptr<Device> MakeAscend(const Spec& chip);

}  // namespace okk::ascend
