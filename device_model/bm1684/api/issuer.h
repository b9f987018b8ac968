// What the handlers of okk.h's calls talk to.

#pragma once

#include "device_model/bm1684/command.h"
#include "device_model/control_cpu/calls/api_table.h"

namespace okk::bm1684 {

class Issuer {
 public:
  virtual ~Issuer() = default;

  virtual void Issue(const Command& command) = 0;
  virtual void Poll() = 0;
  virtual void StartParallel() = 0;
  virtual void EndParallel() = 0;
  virtual bool in_parallel_region() const = 0;
};

using Api = ApiTable<Issuer>;

}  // namespace okk::bm1684
