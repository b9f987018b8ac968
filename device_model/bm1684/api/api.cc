#include "device_model/bm1684/api/api.h"

namespace okk::bm1684 {

const Api& OkkApi() {
  static const Api table = [] {
    Api api("okk_api/okk.h");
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

}  // namespace okk::bm1684
