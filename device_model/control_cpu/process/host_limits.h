#pragma once

namespace okk {

// Throws HostFault if a `ulimit` that children inherit is below what kernels are promised. Such a
// limit would otherwise pass for the kernel's own failure.
void CheckHostLimits();

}  // namespace okk
