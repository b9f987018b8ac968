// For tests: how often a fault passes each input set of a case, and that a right answer always
// does.

#pragma once

#include <gtest/gtest.h>

#include <map>

#include "testcases/definitions.h"

namespace okk {

using Answer = std::function<std::vector<float>(const Instance&)>;
using Answers = std::map<std::string, Answer>;

// The sets are independent, so a fault's chance of passing the case is the product of its rates.
inline void ExpectNoLuck(const Problem& problem, const Shape& shape, uint64_t seeds,
                         const Answers& right, const Answers& faults) {
  SCOPED_TRACE(problem.name() + " " + problem.FormatShape(shape));
  Instance instance = Filled(problem, shape, {}, Rules::kStrict);
  const auto passes = [&](const Answer& answer) {
    const std::vector<float> output = answer(instance);
    return CompareWith(instance, [&](int64_t i) { return output[i]; }).passed();
  };
  std::map<std::string, double> chances;
  for (size_t set = 0; set < problem.InputSets(shape).size(); ++set) {
    std::map<std::string, double> lucky;
    for (uint64_t seed = 0; seed < seeds; ++seed) {
      instance.Fill({7, seed}, Rules::kStrict, set);
      for (const auto& [name, answer] : right)
        ASSERT_TRUE(passes(answer)) << name << ", set " << set;
      for (const auto& [name, answer] : faults) lucky[name] += passes(answer) ? 1 : 0;
    }
    for (const auto& [name, count] : lucky)
      chances.try_emplace(name, 1).first->second *= count / seeds;
  }
  for (const auto& [name, chance] : chances) EXPECT_LE(chance, kLuckyPassChance) << name;
}

inline std::vector<float> Zeros(const Instance& instance) {
  return std::vector<float>(instance.tensors()[0].elements());
}

}  // namespace okk
