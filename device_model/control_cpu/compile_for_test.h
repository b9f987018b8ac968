#pragma once

#include <span>
#include <string>

#include "device_model/control_cpu/compiler.h"

namespace okk {

// Compiles `text` as "kernel.c", with a stub for each of `calls`. Throws KernelError.
inline Program CompileForTest(const std::string& text, std::span<const CallLayout> calls = {}) {
  CompileOptions options;
  for (const CallLayout& call : calls) options.device_calls.push_back(call.name);
  return Compile({"kernel.c", {{"kernel.c", text}}}, options);
}

}  // namespace okk
