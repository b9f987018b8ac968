#pragma once

#include <map>
#include <span>

#include "device_model/control_cpu/compiler/compiler.h"

namespace okk {

// One source, compiled at most once for each target. The methods throw as Compile does.
class Compilations {
 public:
  Compilations(const Source& source, const CompileOptions& options)
      : source_(source), options_(options) {}

  const Program& For(const CompileTarget& target);

  // For the first target, unless the source includes a header that only another one has.
  const Program& ForFirstThatFits(std::span<const CompileTarget> targets);

 private:
  const Source& source_;
  const CompileOptions& options_;
  std::map<CompileTarget, Program> programs_;
};

}  // namespace okk
