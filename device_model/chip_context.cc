#include "device_model/chip_context.h"

#include <fmt/core.h>

#include <algorithm>

#include "device_model/kernel_source.h"

namespace okk {
namespace {

// When it ends, it undoes whatever a run has done to global memory.
class MemoryKeeper {
 public:
  MemoryKeeper(GlobalMemory& memory, bool stray_writes)
      : memory_(memory), buffers_(memory.buffers().begin(), memory.buffers().end()) {
    if (stray_writes) Keep(GlobalMemory::kStart, memory.reach());
    for (const Buffer& buffer : buffers_) {
      if (buffer.writable() && !stray_writes) Keep(buffer.address, buffer.end());
    }
  }
  MemoryKeeper(const MemoryKeeper&) = delete;

  ~MemoryKeeper() {
    for (const auto& [address, bytes] : kept_) std::ranges::copy(bytes, memory_.At(address));
    std::ranges::move(buffers_, memory_.buffers().begin());
  }

 private:
  void Keep(int64_t begin, int64_t end) {
    kept_.emplace_back(begin, std::vector(memory_.At(begin), memory_.At(end)));
  }

  GlobalMemory& memory_;
  std::vector<Buffer> buffers_;
  std::vector<std::pair<int64_t, std::vector<std::byte>>> kept_;
};

}  // namespace

RunResult ChipContext::Run(const KernelCall& call, const RunOptions& options,
                           GlobalMemory& memory) {
  if (!options.source) return RunOnce(call, options, memory, nullptr);
  DumpList dumps;
  RunResult gathering;
  if (options.show_dumps && !options.timing_only && !options.trace_address) {
    gathering = GatherDumps(call, options, memory, dumps);
  }
  RunResult result = RunOnce(call, options, memory, nullptr);
  result.log = dumps.Weave(result.log);
  result.dumps = dumps.TakeFilled();
  if (gathering.verdict != Verdict::kPass && gathering.verdict != result.verdict) {
    result.warnings.push_back(fmt::format(
        "some dumps may be missing, because the kernel fails when it evaluates them:\n{}",
        gathering.message));
  }
  for (std::string& warning : result.warnings) warning = options.source->Quoted(warning);
  result.message = options.source->Quoted(result.message);
  result.trace = options.source->Quoted(result.trace);
  return result;
}

RunResult ChipContext::GatherDumps(const KernelCall& call, const RunOptions& options,
                                   GlobalMemory& memory, DumpList& dumps) try {
  if (!options.source->HasDumps()) return {};
  const Program& program = options.source->BuildWithDumps(compile_target());
  for (const auto& [name, entry] : call.program.entries()) {
    if (entry != call.entry || !program.entries().contains(name)) continue;
    const MemoryKeeper keeper(memory, options.tolerate_hazards);
    return RunOnce({program, program.entries().at(name), call.argument},
                   {.tolerate_hazards = options.tolerate_hazards, .allowance = options.allowance},
                   memory, &dumps);
  }
  return {};
} catch (const KernelError& error) {
  return {.verdict = error.verdict(), .message = error.what()};
}

}  // namespace okk
