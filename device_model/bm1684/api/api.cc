#include "device_model/bm1684/api/api.h"

namespace okk::bm1684 {

const Api& OkkApi() {
  static const Api table = [] {
    Api api({
#include "okk_api/bm1684/declarations.inc"
    });
    AddControlCalls(api);
    AddElementwiseCalls(api);
    AddFixedPointCalls(api);
    AddFunctionCalls(api);
    AddGdmaCalls(api);
    AddNetworkCalls(api);
    return api;
  }();
  return table;
}

CompileTarget OkkTarget() {
  CompileTarget target = Arm926Target("okk_api/bm1684", OkkApi().layouts());
  // As in the vendor's kit, so that the linker drops what the kernel does not use.
  target.flags.insert(target.flags.end(), {"-ffunction-sections", "-fdata-sections"});
  return target;
}

}  // namespace okk::bm1684
