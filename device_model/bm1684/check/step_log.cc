#include "device_model/bm1684/check/step_log.h"

#include <algorithm>
#include <stdexcept>

#include "device_model/bm1684/api/command_collector.h"
#include "device_model/control_cpu/calls/message.h"

namespace okk::bm1684 {
namespace {

constexpr size_t kMaxCallWords = 64;

// Short runs stay on small pages, and long ones move on to huge pages.
Pages ReserveLog(size_t bytes) {
  constexpr size_t kShortRunBytes = 256 * kKiB;
  Pages pages(kShortRunBytes + bytes, Pages::Use::kSparse);
  pages.MarkDense(kShortRunBytes, bytes);
  return pages;
}

}  // namespace

StepLog::StepLog(const Program& program, const Api& api, int64_t max_steps)
    : program_(program),
      api_(api),
      step_pages_(ReserveLog(max_steps * sizeof(Step))),
      word_pages_(ReserveLog(max_steps * kMaxCallWords * sizeof(uint32_t))),
      steps_(step_pages_.As<Step>()),
      words_(word_pages_.As<uint32_t>()) {}

void StepLog::Begin(const Call& call) {
  if (step_count_ == steps_.size() || call.words.size() > words_.size() - word_count_) {
    throw std::logic_error("the step log is full");
  }
  steps_[step_count_++] = {call.progress.site, word_count_, static_cast<int16_t>(call.index),
                           static_cast<uint8_t>(call.words.size())};
  std::ranges::copy(call.words, words_.begin() + word_count_);
  word_count_ += call.words.size();
}

void StepLog::NoteCpuStore(const Tensor& element) {
  cpu_stores_.push_back(
      {current(), element.space, static_cast<uint8_t>(element.element_bytes), element.address});
}

std::optional<Tensor> StepLog::CpuStoreOf(StepId step) const {
  const auto store = std::ranges::lower_bound(cpu_stores_, step, {}, &CpuStore::step);
  if (store == cpu_stores_.end() || store->step != step) return std::nullopt;
  return SystemTensor(store->space, store->address, {}, {}, store->bytes);
}

std::string StepLog::Message(StepId step, std::string_view cause) const {
  return CallMessage(PlaceOf(step), cause,
                     steps_[step].call == kNoCall ? "" : api_.Describe(CallOf(steps_[step])));
}

std::vector<Command> StepLog::CommandsOf(StepId step) const {
  CommandCollector collector;
  if (steps_[step].has_commands) api_.Invoke(collector, CallOf(steps_[step]));
  return std::move(collector.commands);
}

Call StepLog::CallOf(const Step& step) const {
  return {step.call, words_.subspan(step.first_word, step.words), {step.site}};
}

}  // namespace okk::bm1684
