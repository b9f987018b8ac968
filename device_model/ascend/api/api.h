// The calls of cube.h. Each handler checks its arguments and lowers them to a command.

#pragma once

#include "device_model/ascend/api/recorder.h"
#include "device_model/control_cpu/calls/api_table.h"
#include "device_model/control_cpu/toolchain/target.h"

namespace okk::ascend {

const ApiTable<Recorder>& Api();
CompileTarget CubeTarget();

}  // namespace okk::ascend
