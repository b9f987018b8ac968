// Collects the commands of a launch, and refuses those that no chip could run: out of bounds,
// misaligned, on the wrong kind of core, waiting for ever, or past the model's limits.

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "device_model/ascend/command.h"
#include "device_model/ascend/spec.h"
#include "device_model/budget.h"
#include "device_model/control_cpu/program/program.h"
#include "device_model/global_memory.h"

namespace okk::ascend {

// Over all cores, to bound the grader's memory. 8192 cubed needs half as many or less.
inline constexpr int64_t kMaxCommands = 5'000'000;

// As cube_launch_t.
struct LaunchRequest {
  CodeAddress on_cube_cores = 0;
  CodeAddress on_vector_cores = 0;
  int32_t cores = 0;
  uint32_t workspace_bytes = 0;
  std::array<uint32_t, 124> argument{};
};

std::string ToString(const LaunchRequest& request);

// Throws KernelError with a device_error.
[[noreturn]] void Refuse(const std::string& cause);

// Its methods throw KernelError with a cause that names neither the call nor its line.
class Recorder {
 public:
  Recorder(const Spec& chip, const GlobalMemory& memory, const Program& program, Budget& budget)
      : chip_(chip), memory_(memory), program_(program), budget_(budget) {}

  const Spec& chip() const { return chip_; }
  const std::optional<LaunchRequest>& request() const { return request_; }
  Recording& recording() { return recording_; }

  // The core whose calls are arriving, or null while the launch plan runs.
  const Stream* core() const;

  void Launch(const LaunchRequest& request);
  void BeginCore(CoreKind kind, int id);
  void BeginCall(const CpuProgress& progress) { progress_ = progress; }

  void Add(Command command);
  void AddFlag(Operation operation, int from, int to, int id);

  // Its messages name their lines.
  void EndCore(const CpuProgress& end);

 private:
  Stream& CurrentStream();
  void CheckLocal(const Region& region, bool written) const;
  void CheckGlobal(const Region& region, bool written) const;
  void CountWork(const Command& command);

  const Spec& chip_;
  const GlobalMemory& memory_;
  const Program& program_;
  Budget& budget_;
  std::optional<LaunchRequest> request_;
  Recording recording_;
  CpuProgress progress_;
  int64_t instructions_charged_ = 0;  // To the current core's commands so far.
  // For each flag of the current core that is set: one more than its command's index.
  std::array<int32_t, kPipes * kPipes * kFlagsPerPipePair> set_flags_{};
  int64_t commands_ = 0;
};

}  // namespace okk::ascend
