#include "device_model/bm1684/check/findings.h"

namespace okk::bm1684 {

bool Findings::IsNews(Kind kind, StepId step) {
  std::set<CallSite>& sites = warned_[kind];
  return sites.size() < kMaxWarningsOfAKind && sites.insert(steps_.SiteOf(step)).second;
}

void Findings::Warn(const std::string& cause) {
  warnings_.push_back(steps_.Message(steps_.current(), cause));
}

void Findings::Report(StepId step, const std::string& cause) {
  std::string message = steps_.Message(step, cause);
  if (!tolerate_hazards_) throw HazardError(message);
  warnings_.push_back(std::move(message));
}

}  // namespace okk::bm1684
