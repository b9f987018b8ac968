#include "device_model/host_fault.h"

#include <gtest/gtest.h>

namespace okk {
namespace {

// Throws `Error` on its first `failures` calls, and returns the number of calls.
template <class Error>
auto FailingAtFirst(int failures, int& calls) {
  return [failures, &calls] {
    if (++calls <= failures) throw Error("fault");
    return calls;
  };
}

TEST(RetryHostFaults, OutlastsAPassingFault) {
  int calls = 0;
  EXPECT_EQ(RetryHostFaults(FailingAtFirst<HostFault>(kHostFaultAttempts - 1, calls)),
            kHostFaultAttempts);
}

TEST(RetryHostFaults, PassesOnALastingFault) {
  int calls = 0;
  EXPECT_THROW(RetryHostFaults(FailingAtFirst<HostFault>(100, calls)), HostFault);
  EXPECT_EQ(calls, kHostFaultAttempts);
}

TEST(RetryHostFaults, DoesNotRepeatOtherErrors) {
  int calls = 0;
  EXPECT_THROW(RetryHostFaults(FailingAtFirst<std::runtime_error>(1, calls)), std::runtime_error);
  EXPECT_EQ(calls, 1);
}

}  // namespace
}  // namespace okk
