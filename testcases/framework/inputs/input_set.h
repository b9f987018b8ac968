// One filling of a case's inputs. Under the strict rules a case is judged on as many as it takes to
// leave a wrong kernel no luck: see docs/contestant/rules.md.

#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "testcases/framework/tensor_spec.h"

namespace okk {

// The chance of passing a case that each kind of fault may keep.
inline constexpr double kLuckyPassChance = 1e-6;

// How floating-point inputs are drawn from their range. By default they are uniform over it.
struct Draw {
  float gap = 0;      // The share of the range, around its middle, that is left out.
  float density = 1;  // The share of the elements that are drawn. The others are zero.

  bool only_ends() const { return gap == 1; }
};

// What a reference's tolerances must be. Most answers lie far inside them, and then pass just as
// surely with smaller ones, which can be much quicker to find.
enum class Tolerances { kExact, kAtMost };

// The tensors of a case that hold inputs.
struct Inputs {
  std::vector<TensorView> tensors;
  Draw draw;
  Tolerances wanted = Tolerances::kExact;

  // Throws std::out_of_range.
  const TensorView& operator[](std::string_view name) const;
};

struct InputSet {
  std::string description = "uniform";  // For messages.
  Draw draw;
  std::function<void(const Inputs&)> rewrite;  // If set, it gives the drawn inputs a structure.
};

// The fewest independent tries, one at least, that all miss a fault with kLuckyPassChance at most.
int TriesToCatch(double miss_chance);

}  // namespace okk
