// One case on one chip: its tensors in global memory and, once it has inputs, the answer that they
// must give. The answer is fixed before any kernel runs. An instance serves many kernels in turn,
// on one thread.

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "device_model/context.h"
#include "testcases/framework/comparison.h"
#include "testcases/framework/inputs/input_set.h"
#include "testcases/framework/inputs/seed.h"
#include "testcases/framework/problem.h"
#include "testcases/framework/rules.h"

namespace okk {

// The input sets of a case. The rules of 2022 have one, which is uniform.
std::vector<InputSet> InputSetsUnder(Rules rules, const Problem& problem, const Shape& shape);

class Instance {
 public:
  // It touches no memory yet, and so serves runs that are only timed.
  Instance(const Problem& problem, const Shape& shape, std::unique_ptr<Context> context);

  // Draws the inputs of one of InputSetsUnder(rules), and works out their answer.
  void Fill(const Seed& seed, Rules rules, size_t set = 0, Tolerances wanted = Tolerances::kExact);

  // Nothing that an earlier run left in global memory reaches this one.
  RunResult Run(const Program& program, CodeAddress entry, const RunOptions& options = {});

  // Checks the results that are now in global memory, where `first_stored` has its address. The
  // outcome is always that of the exact tolerances.
  Comparison Compare();

  // These follow the problem's Tensors().
  const std::vector<TensorSpec>& tensors() const { return tensors_; }
  TensorView View(size_t tensor) const;
  const Reference& reference(size_t tensor) const { return references_.at(tensor); }

  Inputs CurrentInputs() const;

  Context& context() const { return *context_; }

 private:
  struct Filling {
    Seed seed;
    Rules rules = Rules::kStrict;
    uint32_t number = 0;
    InputSet set;
    Tolerances wanted = Tolerances::kExact;
  };

  void Allocate();
  void Rebuild();
  void DrawInputs();
  void Solve();
  bool ReferenceReadsInputs() const;
  void UndoLastRun();

  const Problem& problem_;
  Shape shape_;
  std::vector<TensorSpec> tensors_;
  std::unique_ptr<Context> context_;
  std::optional<Filling> filling_;
  std::vector<Reference> references_;  // Empty ones for the tensors that hold no result.
  bool on_scratch_pages_ = false;
  bool prepared_ = false;
  bool ran_ = false;      // Since the inputs were drawn.
  bool damaged_ = false;  // A run may have written anywhere.
};

}  // namespace okk
