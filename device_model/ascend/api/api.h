// The calls of okk_api/cube.h. Each handler checks its arguments and lowers them to a command.

#pragma once

#include "device_model/ascend/api/recorder.h"
#include "device_model/control_cpu/api_table.h"

namespace okk::ascend {

const ApiTable<Recorder>& Api();

}  // namespace okk::ascend
