#include "device_model/bm1684/timing/timing.h"

namespace okk::bm1684 {

std::vector<Parameter> ListParameters(Timing& timing) {
  constexpr auto kFitted = Parameter::Origin::kFitted;
  return {
      {"launch", &timing.launch, "cycles", kFitted, 10000, 25000},
      {"instruction", &timing.instruction, "cycles", kFitted, 1, 60},
      {"gdma_issue", &timing.gdma_issue, "cycles", kFitted, 100, 3000},
      {"bdc_issue", &timing.bdc_issue, "cycles", kFitted, 100, 3000},
  };
}

}  // namespace okk::bm1684
