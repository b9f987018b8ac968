#include "device_model/timeline/event_limit.h"

#include <gtest/gtest.h>

namespace okk {
namespace {

TEST(EventLimitTest, RefusesTheEventAfterTheLast) {
  Timeline timeline;
  timeline.events.reserve(kMaxTimelineEvents);
  timeline.events.resize(kMaxTimelineEvents - 1);
  EXPECT_EQ(AppendEvent(timeline, {.track = 3}).track, 3);
  try {
    AppendEvent(timeline, {});
    FAIL() << "it took one event too many";
  } catch (const KernelError& error) {
    EXPECT_EQ(error.verdict(), Verdict::kLimitExceeded);
  }
}

}  // namespace
}  // namespace okk
