#include "grader/authoring/planted_faults.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/arithmetic.h"
#include "grader/authoring/answers.h"

namespace okk {
namespace {

constexpr int64_t kTailFraction = 16;
constexpr double kOffByShare = 0.1;  // Of an output's typical size.

FaultFate FateOf(const RightAnswer& answer, const std::vector<double>& candidate) {
  if (candidate == answer.values) return FaultFate::kHarmless;
  return answer.ShareOfTolerance(candidate) > 1 ? FaultFate::kCaught : FaultFate::kPasses;
}

// Where the tolerance is widest. An integer is off by two, since rounding may cost it one.
std::vector<double> WithOneElementOff(const RightAnswer& answer, ElementType type) {
  std::vector<double> values = answer.values;
  double& element = values[std::ranges::max_element(answer.tolerances) - answer.tolerances.begin()];
  element += std::max(kOffByShare * std::max(answer.TypicalSize(), std::abs(element)),
                      IsFloat(type) ? 0.0 : 2.0);
  return values;
}

std::vector<double> WithoutTail(std::vector<double> values) {
  std::fill(values.end() - CeilDiv(std::ssize(values), kTailFraction), values.end(), 0);
  return values;
}

// Keeps the bits of fp16 in an fp32, and those of bf16 in an fp16.
void Coarsen(const TensorView& input) {
  if (input.spec->type == ElementType::kFloat32) {
    for (uint32_t& bits : input.As<uint32_t>()) bits &= ~0x1FFFU;
  } else if (input.spec->type == ElementType::kFloat16) {
    for (uint16_t& bits : input.As<uint16_t>()) bits &= ~0x7U;
  }
}

}  // namespace

FaultFates PlantFaults(const Problem& problem, const Shape& shape, const Instance& instance) {
  FaultFates fates;
  const std::vector<RightAnswer> answers = RightAnswers(instance);
  const Inputs inputs = instance.CurrentInputs();
  for (const RightAnswer& answer : answers) {
    const TensorSpec& output = instance.tensors()[answer.tensor];
    fates[std::string(kZerosFault) + output.name] =
        FateOf(answer, std::vector<double>(answer.values.size()));
    fates["one element off in " + output.name] =
        FateOf(answer, WithOneElementOff(answer, output.type));
    fates["a missing tail in " + output.name] = FateOf(answer, WithoutTail(answer.values));
    for (const TensorView& input : inputs.tensors) {
      if (input.spec->elements() != output.elements()) continue;
      fates[fmt::format("a copy of {} in {}", input.spec->name, output.name)] =
          FateOf(answer, ValuesIn(input));
    }
  }
  if (std::ranges::none_of(inputs.tensors, [](auto& input) { return IsFloat(input.spec->type); }))
    return fates;
  std::ranges::for_each(inputs.tensors, Coarsen);
  const std::vector<Reference> coarse = problem.Solve(shape, inputs, Rules::kStrict);
  FaultFate& fate = fates["low precision"];
  for (size_t i = 0; i < answers.size(); ++i) {
    std::vector<double> values = Flatten(0, coarse[i]).values;
    if (!IsFloat(instance.tensors()[answers[i].tensor].type)) {
      for (double& value : values) value = std::nearbyint(value);
    }
    fate = std::max(fate, FateOf(answers[i], values));
  }
  return fates;
}

}  // namespace okk
