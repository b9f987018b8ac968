#pragma once

#include "device_model/ascend/command.h"

namespace okk::ascend {

// One region of one command.
struct Access {
  const Stream* stream = nullptr;
  const Command* command = nullptr;
  const Region* region = nullptr;

  bool written() const { return region == &command->to; }
};

// Two accesses to the same bytes that nothing orders.
struct Race {
  Access first;
  Access second;
};

}  // namespace okk::ascend
