#include "grader/authoring/answers.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "testcases/framework/npy.h"
#include "testcases/framework/rounding.h"

namespace okk {
namespace {

double ErrorOf(double candidate, double value) {
  return std::isnan(candidate) ? HUGE_VAL : std::abs(candidate - value);
}

}  // namespace

double RightAnswer::TypicalSize() const {
  return std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0) /
                   values.size());
}

double RightAnswer::ShareOfTolerance(const std::vector<double>& candidate) const {
  double share = 0;
  for (size_t i = 0; i < values.size(); ++i) {
    if (const double error = ErrorOf(candidate[i], values[i]); error > 0)
      share = std::max(share, error / tolerances[i]);
  }
  return share;
}

double RightAnswer::ShareBeyondRounding(const std::vector<double>& candidate,
                                        ElementType type) const {
  double share = 0;
  for (size_t i = 0; i < values.size(); ++i) {
    const double rounding = RoundingError(type, std::abs(values[i]));
    if (const double excess = ErrorOf(candidate[i], values[i]) - rounding; excess > 0)
      share = std::max(share, excess / (tolerances[i] - rounding));
  }
  return share;
}

double RightAnswer::LargestError(const std::vector<double>& candidate) const {
  double error = 0;
  for (size_t i = 0; i < values.size(); ++i)
    error = std::max(error, ErrorOf(candidate[i], values[i]));
  return error;
}

RightAnswer Flatten(size_t tensor, const Reference& reference) {
  RightAnswer answer{tensor};
  reference.ForEachPart([&](int64_t /*first*/, const Reference& part) {
    answer.values.insert(answer.values.end(), part.values().begin(), part.values().end());
    answer.tolerances.insert(answer.tolerances.end(), part.tolerances().begin(),
                             part.tolerances().end());
  });
  return answer;
}

std::vector<RightAnswer> RightAnswers(const Instance& instance) {
  std::vector<RightAnswer> answers;
  for (size_t tensor = 0; tensor < instance.tensors().size(); ++tensor) {
    if (HoldsResult(instance.tensors()[tensor].role))
      answers.push_back(Flatten(tensor, instance.reference(tensor)));
  }
  return answers;
}

std::vector<double> ValuesIn(const TensorView& tensor) {
  std::vector<double> values(tensor.spec->elements());
  WidenElements(NpyType::Of(tensor.spec->type), tensor.bytes, values);
  return values;
}

}  // namespace okk
