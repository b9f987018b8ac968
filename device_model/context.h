// One chip, with memories of its own. Buffers stay in its global memory from launch to launch. The
// memories on the chip start each launch unwritten, because the firmware promises nothing more.

#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "device_model/budget.h"
#include "device_model/control_cpu/program/program.h"
#include "device_model/global_memory.h"
#include "device_model/tensor_dump.h"
#include "device_model/timeline/timeline.h"
#include "device_model/verdict.h"

namespace okk {

class KernelSource;

// A function of a program, and the packed struct that it gets a pointer to.
struct KernelCall {
  Program program;
  CodeAddress entry = 0;
  std::vector<std::byte> argument;
};

struct RunOptions {
  // What the chip lets through, such as a race or an overrun, is only a warning.
  bool tolerate_hazards = false;
  // Moves and computes no data. The cycles hold unless RunResult::cpu_read_data is set.
  bool timing_only = false;
  bool record_timeline = false;
  int64_t allowance = Budget::kDefaultAllowance;  // In the units of Budget.
  // What the program was compiled from. Set it: without it, messages do not quote their lines and
  // OKK_DUMP shows nothing.
  std::shared_ptr<const KernelSource> source;
  bool show_dumps = true;  // A run that is only timed never does.
  // Asks for RunResult::trace of the element at this address of global memory. To explain a wrong
  // answer, launch again with it, and with `timing_only` unless the CPU read data.
  std::optional<int64_t> trace_address;
};

struct RunResult {
  Verdict verdict = Verdict::kPass;  // kPass says that the run was clean, not that it was right.
  std::string message;
  std::optional<Cycles> cycles;  // Set if the kernel ran to its end.
  std::vector<std::string> warnings;
  std::string log;                     // The kernel's own text: escape it before showing it.
  bool wrote_outside_outputs = false;  // Any byte of global memory may have changed.
  bool cpu_read_data = false;
  uint64_t behaviour = 0;  // A hash of the calls and their arguments, to spot copied kernels.
  double work = 0;         // What the run spent of its allowance.
  Timeline timeline;
  std::vector<TensorDump> dumps;  // In full. `log` already shows each in brief.
  // Lines to add to a message, which name the calls that stored and computed the traced element.
  // Empty if the kernel did not store it.
  std::string trace;
};

// Any thread may call any method, and the calls take turns. A bad address or size throws
// UsageError.
class Context {
 public:
  explicit Context(int64_t global_bytes) : memory_(global_bytes) {}
  virtual ~Context() = default;

  // Returns the addresses of the buffers, which start unwritten.
  std::vector<int64_t> Allocate(std::vector<Buffer> buffers);
  void Free(int64_t address);

  // Frees every buffer, and undoes any write outside them.
  void Reset();

  // The bytes lie within one buffer.
  void CopyIn(int64_t address, std::span<const std::byte> bytes);
  void CopyOut(int64_t address, std::span<std::byte> bytes);

  // A kernel's mistakes come back in the result, and the context stays usable. An exception is a
  // HostFault, or the grader's own fault.
  RunResult Launch(const KernelCall& call, const RunOptions& options = {});

  // Saves the copying, for a caller that has the context to itself.
  GlobalMemory& memory() { return memory_; }

 private:
  // Also adds what the kernel stores to each buffer's `written`, unless the run is only timed.
  virtual RunResult Run(const KernelCall& call, const RunOptions& options,
                        GlobalMemory& memory) = 0;

  std::mutex mutex_;
  GlobalMemory memory_;
};

}  // namespace okk
