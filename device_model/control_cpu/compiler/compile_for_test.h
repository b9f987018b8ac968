#pragma once

#include <string>

#include "device_model/control_cpu/compiler/compiler.h"

namespace okk {

// Compiles `text` as "kernel.c", without the warnings that terse code earns. Throws KernelError.
inline Program CompileForTest(const std::string& text, CompileTarget target = Arm926Target()) {
  target.flags.emplace_back("-w");
  return Compile({"kernel.c", {{"kernel.c", text}}}, target);
}

}  // namespace okk
