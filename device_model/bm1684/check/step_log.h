// Every step of a run, with the arguments of those that are calls. A step's text and its commands
// are made again from the arguments when they are needed, which takes a fifth of the memory that
// the commands would.

#pragma once

#include <span>
#include <string>

#include "base/pages.h"
#include "device_model/bm1684/api/issuer.h"
#include "device_model/bm1684/check/history.h"
#include "device_model/control_cpu/program/program.h"

namespace okk::bm1684 {

class StepLog final : public History {
 public:
  StepLog(const Program& program, const Api& api, int64_t max_steps);

  // Each makes its step the current one.
  void Begin(const Call& call);
  void BeginCpuStep(CallSite site) { Begin({kNoCall, {}, {site}}); }

  void NoteCommand() { steps_[current()].has_commands = true; }
  void NoteCpuStore(const Tensor& element);

  StepId current() const { return step_count_ - 1; }
  CallSite SiteOf(StepId step) const { return steps_[step].site; }

  // "best.c:41"
  std::string PlaceOf(StepId step) const { return program_.Describe(SiteOf(step)); }

  // With the step's place and call, as CallMessage lays them out.
  std::string Message(StepId step, std::string_view cause) const;

  // Only a store that was noted.
  std::optional<Tensor> CpuStoreOf(StepId step) const;

  std::vector<Command> CommandsOf(StepId step) const override;

 private:
  static constexpr int16_t kNoCall = -1;

  struct Step {
    CallSite site;
    uint32_t first_word;
    int16_t call;
    uint8_t words;
    bool has_commands;
  };

  struct CpuStore {
    StepId step;
    Space space;
    uint8_t bytes;
    int64_t address;
  };

  Call CallOf(const Step& step) const;

  const Program& program_;
  const Api& api_;
  Pages step_pages_;
  Pages word_pages_;
  std::span<Step> steps_;
  std::span<uint32_t> words_;
  std::vector<CpuStore> cpu_stores_;
  StepId step_count_ = 0;
  uint32_t word_count_ = 0;
};

}  // namespace okk::bm1684
