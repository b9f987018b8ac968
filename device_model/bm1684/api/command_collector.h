// Lowers calls without running them. The calls that issue commands do nothing else.

#pragma once

#include <vector>

#include "device_model/bm1684/api/issuer.h"

namespace okk::bm1684 {

struct CommandCollector final : Issuer {
  void Issue(const Command& command) override { commands.push_back(command); }
  void Poll() override {}
  void StartParallel() override {}
  void EndParallel() override {}
  bool in_parallel_region() const override { return false; }

  std::vector<Command> commands;
};

}  // namespace okk::bm1684
