#pragma once

#include <string>
#include <string_view>

#include "device_model/verdict.h"

namespace okk {

// A compile error that another device's SDK might not give.
class MissingHeader : public KernelError {
 public:
  MissingHeader(const std::string& message, std::string_view header)
      : KernelError(Verdict::kCompileError, message), header_(header) {}

  const std::string& header() const { return header_; }

 private:
  std::string header_;
};

// Throws the KernelError for a build that failed, from what the compiler and the linker printed.
[[noreturn]] void ThrowBuildFailure(std::string_view messages);

}  // namespace okk
