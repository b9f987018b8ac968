// The two rule sets, and what an output is compared with. See docs/contestant/rules.md.

#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "base/pages.h"
#include "testcases/framework/inputs/input_set.h"

namespace okk {

enum class Rules { kStrict, kContest2022 };

// "strict" or "2022". ParseRules throws UsageError.
Rules ParseRules(std::string_view text);
std::string_view RulesName(Rules rules);

// The right value of each element of one output, and how far from it a candidate may lie.
class Reference {
 public:
  static constexpr int64_t kMaxBytesPerElement = sizeof(double) + sizeof(float);

  Reference() = default;

  // For a problem with one output.
  std::vector<Reference> Alone() &&;

  // The caller fills all of values(). The tolerances start at zero.
  static Reference Strict(int64_t elements);

  // The caller fills the tolerances too. Unless they are exact, they may be smaller than they
  // should.
  static Reference StrictUnfilled(int64_t elements, Tolerances tolerances = Tolerances::kExact);

  // The caller fills values() with fp32 results. `threshold` is the t of the contest's comparison.
  static Reference Contest2022(int64_t elements, double threshold);

  // For an output whose elements are those of the inputs, which may be too large to hold twice.
  // `read` fetches those from `first` on, on any thread, whenever they are wanted. Under the strict
  // rules they must match exactly.
  using Reader = std::function<void(int64_t first, std::span<double> values)>;
  static Reference OfMovedData(int64_t elements, Rules rules, double threshold, Reader read);

  bool reads_inputs() const { return read_ != nullptr; }

  // Whether it may refuse an answer that is right. What it accepts is right all the same.
  bool too_strict() const { return too_strict_; }

  using PartVisitor = std::function<void(int64_t first, const Reference& part)>;

  // For one that reads the inputs: visits the parts from one element up to another.
  void ReadParts(int64_t begin, int64_t end, const PartVisitor& visit) const;

  // Visits all the elements in order, as parts that hold their values. The methods below this one
  // are for such a part, or for a reference that does not read the inputs.
  void ForEachPart(const PartVisitor& visit) const;

  Rules rules() const { return rules_; }
  std::span<double> values() const { return values_.As<double>(); }
  std::span<float> tolerances() const { return tolerances_.As<float>(); }

  double Tolerance(int64_t index, double candidate) const {
    if (rules_ == Rules::kStrict) return tolerances()[index];
    return threshold_ * std::max({std::abs(candidate), std::abs(values()[index]), 1.0});
  }

  // Both tests are false for a NaN. The contest subtracted in fp32.
  bool Accepts(int64_t index, double candidate) const {
    const double value = values()[index];
    if (rules_ == Rules::kStrict) return std::abs(candidate - value) <= Tolerance(index, candidate);
    return std::abs(static_cast<float>(candidate) - static_cast<float>(value)) <
           Tolerance(index, candidate);
  }

 private:
  Rules rules_ = Rules::kStrict;
  bool too_strict_ = false;
  double threshold_ = 0;
  Pages values_;
  Pages tolerances_;
  Reader read_;
  int64_t elements_read_ = 0;
};

}  // namespace okk
