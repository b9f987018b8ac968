#include "device_model/bm1684/api/api.h"
#include "device_model/bm1684/api/arguments.h"

namespace okk::bm1684 {

void AddControlCalls(Api& api) {
  api.Add("okk_initialize", [](Issuer& chip) {
    if (chip.in_parallel_region()) chip.EndParallel();
  });
  api.Add("okk_poll", [](Issuer& chip) {
    if (chip.in_parallel_region()) Reject("a parallel region is open: call okk_parallel_end first");
    chip.Poll();
  });
  api.Add("okk_parallel_start", [](Issuer& chip) {
    if (chip.in_parallel_region())
      Reject("a parallel region is already open, and they do not nest");
    chip.StartParallel();
  });
  api.Add("okk_parallel_end", [](Issuer& chip) {
    if (!chip.in_parallel_region()) Reject("no parallel region is open");
    chip.EndParallel();
  });
  api.Add("okk_is_parallel_state", [](Issuer& chip) { return chip.in_parallel_region(); });
}

}  // namespace okk::bm1684
