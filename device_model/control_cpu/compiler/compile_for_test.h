#pragma once

#include <string>

#include "device_model/control_cpu/compiler/compiler.h"

namespace okk {

// Compiles `text` as "kernel.c". Throws KernelError.
inline Program CompileForTest(const std::string& text,
                              const CompileTarget& target = Arm926Target()) {
  return Compile({"kernel.c", {{"kernel.c", text}}}, target);
}

}  // namespace okk
