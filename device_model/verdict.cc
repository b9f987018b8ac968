#include "device_model/verdict.h"

namespace okk {

std::string_view VerdictName(Verdict verdict) {
  switch (verdict) {
    case Verdict::kPass:
      return "pass";
    case Verdict::kWrongAnswer:
      return "wrong_answer";
    case Verdict::kCompileError:
      return "compile_error";
    case Verdict::kDeviceError:
      return "device_error";
    case Verdict::kRuntimeError:
      return "runtime_error";
    case Verdict::kLimitExceeded:
      return "limit_exceeded";
    case Verdict::kJudgeError:
      break;
  }
  return "judge_error";
}

}  // namespace okk
