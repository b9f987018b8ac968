// The two rule sets, and what an output is compared with. docs/rules.md derives the bounds.

#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "device_model/host/pages.h"

namespace okk {

enum class Rules { kStrict, kContest2022 };

// "strict" or "2022". ParseRules throws UsageError.
Rules ParseRules(std::string_view text);
std::string_view RulesName(Rules rules);

class Reference {
 public:
  Reference() = default;

  // The element's value, and how far from it an output may lie.
  std::span<double> values() const { return values_.As<double>(); }
  std::span<float> tolerances() const { return tolerances_.As<float>(); }

 private:
  Pages values_;
  Pages tolerances_;
};

}  // namespace okk
