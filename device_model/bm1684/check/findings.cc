#include "device_model/bm1684/check/findings.h"

#include <span>

namespace okk::bm1684 {
namespace {

constexpr size_t kMaxWarnings = 8;

}  // namespace

void Findings::Begin(const Call& call) {
  steps_.push_back({call.progress.site, call.index, words_.size()});
  words_.insert(words_.end(), call.words.begin(), call.words.end());
}

void Findings::BeginCpuStep(CallSite site) { steps_.push_back({site}); }

std::string Findings::Describe(StepId step) const {
  const auto& [site, call, first_word] = steps_.at(step);
  std::string place = program_.Describe(site);
  if (call < 0) return place;
  return place + ": " + api_.Describe({call, std::span(words_).subspan(first_word)});
}

bool Findings::WantsHazard() {
  return warnings_.size() < kMaxWarnings && warned_.insert(steps_.back().site).second;
}

void Findings::Report(const std::string& cause) {
  if (!tolerate_hazards_) throw KernelError(Verdict::kDeviceError, cause);
  warnings_.push_back(Describe(current()) + ": " + cause);
}

}  // namespace okk::bm1684
