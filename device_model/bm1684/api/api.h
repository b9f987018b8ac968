// The calls of okk.h that reach the chip. A handler checks its arguments against the call's limits
// and lowers it to a command; whether the tensors fit their memories is checked on the command.

#pragma once

#include "device_model/bm1684/api/issuer.h"
#include "device_model/control_cpu/toolchain/target.h"

namespace okk::bm1684 {

const Api& OkkApi();
CompileTarget OkkTarget();

// The groups of calls, one file each.
void AddControlCalls(Api& api);
void AddElementwiseCalls(Api& api);
void AddFixedPointCalls(Api& api);
void AddFunctionCalls(Api& api);
void AddGdmaCalls(Api& api);
void AddNetworkCalls(Api& api);

}  // namespace okk::bm1684
