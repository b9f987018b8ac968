#include <stdexcept>

#include "device_model/bm1684/api/api.h"
#include "device_model/bm1684/chip.h"
#include "device_model/control_cpu/compiler/compiler.h"
#include "tools/fuzz/bodies.h"

namespace okk {
namespace {

using bm1684::OkkApi;

constexpr int64_t kBufferBytes = 64 * kKiB;
constexpr double kMaxExecutedWork = 1e6;
constexpr double kMaxCheckedWork = 3e7;  // When no data moves.

// Makes a call's words. Pure noise would never get past the first check, so most words are of the
// kind that the parameter's name suggests.
class ArgumentMaker {
 public:
  ArgumentMaker(FuzzInput& input, const GlobalMemory& global) : input_(input), global_(global) {}

  std::vector<uint32_t> Make(const CallLayout& call) {
    const std::vector<Declaration>& declarations = bm1684::OkkApi().declarations();
    const Declaration& declaration =
        *std::ranges::find(declarations, call.name, &Declaration::name);
    words_.clear();
    is_large_ = input_.OneIn(4);
    npu_ = input_.OneIn(2) ? input_.Below(bm1684::kNpus) : 0;
    for (size_t i = 0; i < call.parameters.size(); ++i) {
      AddParameter(call.parameters[i], declaration.parameters.at(i));
    }
    input_.Damage(words_);
    return words_;
  }

 private:
  void AddParameter(const ParameterLayout& layout, std::string_view name) {
    if (layout.kind == ParameterLayout::Kind::kDoubleWord) return AddSystemAddress();
    if (layout.kind == ParameterLayout::Kind::kPointer) return AddPointer(layout, name);
    if (name.ends_with("addr")) return words_.push_back(LocalAddress());
    if (name == "C") return words_.push_back(input_.OneIn(2) ? input_.AwkwardWord() : 1);
    words_.push_back(name.ends_with("type") ? input_.Below(32) : Extent());
  }

  void AddSystemAddress() {
    const bm1684::Region& region = bm1684::kRegions[input_.Below(std::size(bm1684::kRegions))];
    int64_t address = input_.OneOf({global_.buffers()[0].address, global_.buffers()[1].address,
                                    region.system_start + region.user_begin,
                                    region.system_start + region.bytes - 1024});
    address += 4 * input_.Below(256);
    words_.insert(words_.end(),
                  {static_cast<uint32_t>(address), static_cast<uint32_t>(address >> 32)});
  }

  void AddPointer(const ParameterLayout& layout, std::string_view name) {
    const bool is_stride = name.ends_with("_stride");
    const bool is_select_operand = name.starts_with("select") || name == "src0" || name == "src1";
    words_.push_back(name.ends_with("shape") || is_select_operand || (is_stride && is_large_) ||
                     input_.OneIn(2));
    for (int i = 0; i < layout.pointee_words; ++i) {
      if (is_stride) {
        words_.push_back(i == 3 && !input_.OneIn(4) ? 1 : Stride());
      } else if (is_select_operand) {
        words_.push_back(i == 0 ? input_.Below(2) : LocalAddress());
      } else {
        words_.push_back(Extent());
      }
    }
  }

  uint32_t Extent() {
    if (is_large_ && input_.OneIn(2)) return 1 + input_.Below(2U << input_.Below(16));
    return 1 + input_.Below(input_.OneIn(4) ? 140 : 4);
  }

  // Only tiny strides let a large tensor fit.
  uint32_t Stride() { return is_large_ ? input_.Below(4) : input_.Below(256) - 8; }

  // At the start of local memory, where operands meet, or at its end, where they overflow.
  uint32_t LocalAddress() {
    const uint32_t offset = 128 * input_.Below(64);
    return npu_ * bm1684::kNpuBytes + (input_.OneIn(8) ? bm1684::kNpuBytes - 128 - offset : offset);
  }

  FuzzInput& input_;
  const GlobalMemory& global_;
  std::vector<uint32_t> words_;
  uint32_t npu_ = 0;
  bool is_large_ = false;
};

// Finds out what a call would cost, so that each input stays quick.
class WorkMeter final : public bm1684::Issuer {
 public:
  static double WorkOf(const Call& call) {
    WorkMeter meter;
    try {
      OkkApi().Invoke(meter, call);
    } catch (const KernelError&) {
      // The chip will refuse it too, but only after the commands so far.
    }
    return meter.budget_.spent();
  }

 private:
  void Issue(const bm1684::Command& command) override { limit_.CountWork(command); }
  void Poll() override {}
  void StartParallel() override {}
  void EndParallel() override {}
  bool in_parallel_region() const override { return false; }

  Budget budget_{INT64_MAX};
  bm1684::WorkLimit limit_{budget_};
};

void AccessFromCpu(FuzzInput& input, CpuBus& chip) {
  const bm1684::Region& region = bm1684::kRegions[input.Below(std::size(bm1684::kRegions))];
  const int bytes = input.OneOf({1, 2, 4});
  const uint32_t offset = input.AwkwardWord() % std::min(region.bytes, 2 * kGiB) / bytes * bytes;
  const CpuAccess access{region.cpu_start + offset, bytes};
  if (input.OneIn(2)) return chip.OnStore(access, input.AwkwardWord());
  chip.OnLoad(access);
}

int IndexOf(std::string_view name) {
  const std::vector<CallLayout>& calls = OkkApi().layouts();
  return static_cast<int>(std::ranges::find(calls, name, &CallLayout::name) - calls.begin());
}

// The few control calls would be rare among the many others.
int ChooseCall(FuzzInput& input) {
  if (!input.OneIn(4)) return static_cast<int>(input.Below(OkkApi().layouts().size()));
  return IndexOf(input.OneOf({"okk_parallel_start", "okk_parallel_end", "okk_poll",
                              "okk_bdc_matmul", "okk_bdc_conv2d", "okk_bdc_depthwise2d",
                              "okk_gdma_32bit_cpy_L2S", "okk_gdma_32bit_cpy_S2L"}));
}

}  // namespace

Outcome PlayCalls(FuzzInput input) {
  static const Program program = Compile({"empty.c", {{"empty.c", ""}}}, Arm926Target());
  GlobalMemory global;
  global.Allocate({{"output", kBufferBytes, Role::kOutput}, {"input", kBufferBytes}});
  global.buffers()[1].written.Add({0, kBufferBytes});
  const RunOptions options{input.OneIn(2), input.OneIn(4), input.OneIn(4)};
  const bm1684::Timing timing;
  RunResult result;
  bm1684::Timer timer(timing, options.record_timeline ? &result.timeline : nullptr, nullptr);
  Budget budget;
  bm1684::Chip chip(program, global, options, timer, budget);
  ArgumentMaker arguments(input, global);

  chip.OnCall({IndexOf("okk_initialize")});

  // A real run ends at its first error. Going on reaches more in each input.
  int accepted = 0;
  for (bool returned = false; !returned;) {
    try {
      if ((returned = input.empty())) {
        chip.OnReturn({});
      } else if (input.OneIn(8)) {
        AccessFromCpu(input, chip);
      } else {
        const int index = ChooseCall(input);
        const std::vector<uint32_t> words = arguments.Make(OkkApi().layouts()[index]);
        if (WorkMeter::WorkOf({index, words}) >
            (options.timing_only ? kMaxCheckedWork : kMaxExecutedWork))
          continue;
        chip.OnCall({index, words});
        accepted += !words.empty();
      }
    } catch (const KernelError&) {
    }
  }
  const Cycles cycles = timer.Return({});
  if (cycles < static_cast<Cycles>(timing.launch)) throw std::logic_error("the cycles overflowed");
  chip.Report(result, global);
  static const std::vector<std::byte> zeros(kBufferBytes);
  const bool input_changed =
      std::memcmp(global.At(global.buffers()[1].address), zeros.data(), kBufferBytes) != 0;
  if (input_changed && !result.wrote_outside_outputs) {
    throw std::logic_error("an input changed unnoticed");
  }
  return {accepted, cycles, budget.spent(), result.warnings.size()};
}

}  // namespace okk
