#include "device_model/control_cpu/compiler/compilations.h"

#include <algorithm>
#include <exception>
#include <set>

#include "device_model/control_cpu/compiler/build_failure.h"

namespace okk {

const Program& Compilations::For(const CompileTarget& target) {
  if (!programs_.contains(target)) programs_.emplace(target, Compile(source_, target, options_));
  return programs_.at(target);
}

const Program& Compilations::ForFirstThatFits(std::span<const CompileTarget> targets) {
  std::set<CompileTarget> tried;
  std::exception_ptr first_failure;
  for (auto target = targets.begin(); tried.insert(*target).second;) {
    try {
      return For(*target);
    } catch (const MissingHeader& missing) {
      if (!first_failure) first_failure = std::current_exception();
      target = std::ranges::find_if(targets, [&](const CompileTarget& other) {
        return SdkFiles(other).contains(missing.header());
      });
      if (target == targets.end()) throw;
    }
  }
  std::rethrow_exception(first_failure);  // It includes the headers of several devices.
}

}  // namespace okk
