#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace okk {

enum class Verdict {
  kPass,
  kWrongAnswer,
  kCompileError,
  kDeviceError,   // An illegal command or a hazard.
  kRuntimeError,  // A CPU fault or a failed assertion.
  kLimitExceeded,
  kJudgeError,  // The grader's own fault.
};

// The spelling in JSON and in the database, such as "wrong_answer".
std::string_view VerdictName(Verdict verdict);

// Ends a compilation or a run with a verdict. The message names the cause for the contestant.
class KernelError : public std::runtime_error {
 public:
  KernelError(Verdict verdict, const std::string& message)
      : std::runtime_error(message), verdict_(verdict) {}

  Verdict verdict() const { return verdict_; }

 private:
  Verdict verdict_;
};

}  // namespace okk
