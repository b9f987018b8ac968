// A timeline takes memory in proportion to its events, so devices add them through here.

#pragma once

#include <fmt/core.h>

#include <utility>

#include "device_model/timeline/timeline.h"
#include "device_model/verdict.h"

namespace okk {

inline constexpr size_t kMaxTimelineEvents = 4'000'000;

inline Event& AppendEvent(Timeline& timeline, Event&& event) {
  if (timeline.events.size() == kMaxTimelineEvents) {
    throw KernelError(Verdict::kLimitExceeded,
                      fmt::format("a profile holds at most {} events, about three for each "
                                  "command; profile a smaller shape",
                                  kMaxTimelineEvents));
  }
  return timeline.events.emplace_back(std::move(event));
}

}  // namespace okk
