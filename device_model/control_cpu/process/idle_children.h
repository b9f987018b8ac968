// Child processes that wait for more work, because starting one takes longer than a small job.
//
// A child serves one owner, such as a program, and ends with it. All owners together keep only a
// few, so that thousands of them use up neither processes nor files.

#pragma once

#include <memory>
#include <string>

#include "device_model/control_cpu/process/child_process.h"

namespace okk {

// Any thread may call any method. After a fork, each process finds only its own children.
class IdleChildren {
 public:
  IdleChildren() = default;
  IdleChildren(const IdleChildren&) = delete;
  ~IdleChildren();

  // A child that was kept for this purpose, or null. It may have died since.
  std::unique_ptr<ChildProcess> Take(const std::string& purpose);

  // If too many wait, the one that has waited longest ends, whoever owns it.
  void Keep(std::string purpose, std::unique_ptr<ChildProcess> child);

  static size_t Capacity();
};

}  // namespace okk
