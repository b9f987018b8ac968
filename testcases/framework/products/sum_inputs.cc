#include "testcases/framework/products/sum_inputs.h"

#include <algorithm>
#include <cmath>

#include "testcases/framework/products/sum_bound.h"

namespace okk {
namespace {

constexpr double kHalfRounding = 0x1p-11;

// A gap costs nothing, where one more set would double the time. It works where a factor has so
// many partners that one of them is at least a half.
constexpr double kWidestGap = 0.125;
constexpr int64_t kPartnersForGap = 20;

bool HasHalfOutput(const SumLayout& layout) { return layout.output == ElementType::kFloat16; }

// The chance that one set passes although either operand was rounded to a narrower type. All zeros
// pass less often still.
double MissRounding(const SumLayout& layout, const Draw& draw) {
  // Both in units of the norm of a sum's terms. fp16 inputs could be rounded only to bf16.
  const double error = HasHalfOutput(layout) ? 1.4e-3 : 1.8e-4;
  const double tolerance =
      StrictScale(layout.terms, draw) + (HasHalfOutput(layout) ? 2 * kHalfRounding : 0);
  // A row's errors span no more dimensions than it has terms, and the same goes for a column.
  const int64_t independent =
      layout.factors == 1 ? layout.rows
                          : std::min(layout.rows * std::min(layout.columns, layout.terms_present),
                                     layout.columns * std::min(layout.rows, layout.terms_present));
  return std::pow(std::erf(tolerance / error / std::sqrt(2)), 1.0 * independent * layout.products);
}

// The largest term that can hide: the kernel's own error may use the tolerance a second time.
double HiddenTerm(const SumLayout& layout) {
  const double norm = std::sqrt(layout.terms_present / std::pow(3, layout.factors));
  return 2 * norm * (StrictScale(layout.terms) + (HasHalfOutput(layout) ? 3 * kHalfRounding : 0));
}

// The chance that one index of the sums has only terms that can hide in a uniform set: that the
// largest of m uniform factors times the largest of n is so small.
double MissTerm(const SumLayout& layout) {
  const double term = HiddenTerm(layout);
  if (term >= 1) return 1;
  if (layout.factors == 1) return std::pow(term, layout.rows);
  const auto m = static_cast<double>(layout.rows);
  const auto n = static_cast<double>(layout.columns);
  const double chance = m == n ? std::pow(term, m) * (1 - m * std::log(term))
                               : (n * std::pow(term, m) - m * std::pow(term, n)) / (n - m);
  return std::pow(chance, layout.products);
}

// The same with factors of 1 and -1, where only a sum too large for fp16 to resolve can hide one.
double MissUnitTerm(const SumLayout& layout) {
  if (!HasHalfOutput(layout)) return 0;
  const double least_sum = (1 - kExactSumTolerance) / kHalfRounding;
  return std::pow(std::erfc(least_sum / std::sqrt(2 * layout.terms_present)),
                  std::max(layout.rows, layout.columns));
}

}  // namespace

std::vector<InputSet> SumInputSets(const SumLayout& layout) {
  std::vector<InputSet> sets(1);
  if (layout.terms_present == 0) return sets;
  double miss_rounding = MissRounding(layout, {});
  double miss_term = MissTerm(layout);

  const double gap = std::exp2(std::ceil(std::log2(2 * HiddenTerm(layout))));
  if (miss_term > kLuckyPassChance && gap <= kWidestGap &&
      std::max(layout.rows, layout.columns) >= kPartnersForGap) {
    sets.front().draw.gap = static_cast<float>(gap);
    miss_term = 0;
  }

  InputSet short_sums;
  if (layout.terms_present > kSparseTerms) {
    const double density =
        std::pow(1.0 * kSparseTerms / layout.terms_present, 1.0 / layout.factors);
    short_sums = {"sparse", {.density = static_cast<float>(density)}};
  }
  for (; miss_rounding > kLuckyPassChance; miss_rounding *= MissRounding(layout, short_sums.draw)) {
    sets.push_back(short_sums);
    if (short_sums.draw.density == 1) miss_term *= MissTerm(layout);
  }
  for (; miss_term > kLuckyPassChance; miss_term *= MissUnitTerm(layout)) {
    sets.push_back({"all 1 or -1", {.gap = 1}});
  }
  return sets;
}

}  // namespace okk
