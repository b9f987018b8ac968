#include "testcases/framework/rules.h"

#include <fmt/core.h>

#include "base/parallel.h"
#include "base/usage_error.h"

namespace okk {

Rules ParseRules(std::string_view text) {
  for (const Rules rules : {Rules::kStrict, Rules::kContest2022}) {
    if (text == RulesName(rules)) return rules;
  }
  throw UsageError(fmt::format("there are no rules '{}'; choose strict or 2022", text));
}

std::string_view RulesName(Rules rules) { return rules == Rules::kStrict ? "strict" : "2022"; }

std::vector<Reference> Reference::Alone() && {
  std::vector<Reference> references;
  references.push_back(std::move(*this));
  return references;
}

Reference Reference::Strict(int64_t elements) {
  Reference reference = StrictUnfilled(elements);
  ParallelFill(reference.tolerances_.As<std::byte>(), std::byte{0});
  return reference;
}

Reference Reference::StrictUnfilled(int64_t elements, Tolerances tolerances) {
  Reference reference;
  reference.too_strict_ = tolerances != Tolerances::kExact;
  reference.values_ = Pages(elements * sizeof(double), Pages::Use::kScratch);
  reference.tolerances_ = Pages(elements * sizeof(float), Pages::Use::kScratch);
  return reference;
}

Reference Reference::Contest2022(int64_t elements, double threshold) {
  Reference reference;
  reference.rules_ = Rules::kContest2022;
  reference.threshold_ = threshold;
  reference.values_ = Pages(elements * sizeof(double), Pages::Use::kScratch);
  return reference;
}

Reference Reference::OfMovedData(int64_t elements, Rules rules, double threshold, Reader read) {
  Reference reference;
  reference.rules_ = rules;
  reference.threshold_ = threshold;
  reference.read_ = std::move(read);
  reference.elements_read_ = elements;
  return reference;
}

void Reference::ForEachPart(const PartVisitor& visit) const {
  reads_inputs() ? ReadParts(0, elements_read_, visit) : visit(0, *this);
}

void Reference::ReadParts(int64_t begin, int64_t end, const PartVisitor& visit) const {
  constexpr int64_t kPartElements = 1 << 14;
  Reference part;
  for (int64_t first = begin; first < end; first += kPartElements) {
    const int64_t count = std::min(kPartElements, end - first);
    if (count != std::ssize(part.values()))
      part = rules_ == Rules::kStrict ? Strict(count) : Contest2022(count, threshold_);
    read_(first, part.values());
    visit(first, part);
  }
}

}  // namespace okk
