// For tests: one small kernel for each diagnostic, compiled and run as a contestant's would be.

#pragma once

#include <span>
#include <string>

#include "device_model/device.h"

namespace okk::bm1684 {

struct Diagnostic {
  const char* name;  // With "build_" in front, it is compiled alone and with warnings.
  const char* body;  // Its lines count from 1. It follows okk_initialize.
  // The parts of the message in order, between "...". The first is its start.
  const char* message = nullptr;
  // What a mistake gives under the rules of 2022, where hazards pass.
  Verdict lenient_verdict = Verdict::kPass;
  // A mistake that passes is a warning.
  Verdict strict_verdict =
      lenient_verdict == Verdict::kRuntimeError ? lenient_verdict : Verdict::kDeviceError;
};

std::span<const Diagnostic> AllDiagnostics();

RunResult RunDiagnostic(const std::string& name, const RunOptions& options, const Device& device);

}  // namespace okk::bm1684
