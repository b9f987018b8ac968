// An operator to implement, as the grader sees it. Everything but its reference comes from its
// folder: see docs/organiser/problem-format.md. A subclass is its compiled or Python reference.

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "device_model/device.h"
#include "testcases/framework/folder/shape_notation.h"
#include "testcases/framework/inputs/input_set.h"
#include "testcases/framework/rules.h"
#include "testcases/framework/tensor_spec.h"

namespace okk {

struct Definition;
struct ProblemFolder;

struct Case {
  std::string name;  // Its number, or the shape as it was typed.
  Shape shape;
  std::optional<double> silicon_record_us;
  std::string note;
};

class Problem {
 public:
  // Throws UsageError with the file, the line and the cause.
  explicit Problem(ProblemFolder folder);
  virtual ~Problem();

  const ProblemFolder& folder() const { return *folder_; }
  const Definition& definition() const { return *definition_; }

  const std::string& name() const;                  // Of its folder. Kernels register NAME_contest.
  const std::vector<std::string>& devices() const;  // That can run it, the default first.
  const std::vector<ShapeField>& fields() const;
  const std::string& ExampleShape() const;  // One that the starter kernel passes.

  std::vector<Case> Cases() const;
  std::string StarterKernel() const;

  // These throw UsageError for a shape past a limit, or whose integers contradict each other.
  Case ParseShape(std::string_view text) const;
  void CheckShape(const Shape& shape) const;

  std::string FormatShape(const Shape& shape) const;

  // In the order of their addresses in the argument struct.
  std::vector<TensorSpec> Tensors(const Shape& shape) const;

  // The memory that the tensors and the reference take, and the limit on it.
  virtual int64_t HostBytes(const Shape& shape) const;
  int64_t MaxHostBytes() const;

  virtual Work LeastWork(const Shape& shape) const;

  // Whether no right kernel can move fewer bytes than LeastWork says. Otherwise they are a guess.
  virtual bool KnowsLeastBytes() const { return true; }

  // What the strict rules judge a case on. Unless the outputs are known to be sums: uniform inputs,
  // drawn again until a fault that spoils every other output would hardly ever be missed.
  virtual std::vector<InputSet> InputSets(const Shape& shape) const;

  // Gives the drawn inputs of any set a structure that they must have. Returns whether it did.
  virtual bool Prepare(const Shape& /*shape*/, const Inputs& /*inputs*/) const { return false; }

  // The work that a kernel may cause on each of a case's input sets, in the units of Budget. It
  // grows with the case, so that no submission takes much longer to grade than a good one.
  int64_t Allowance(const Shape& shape, size_t sets) const;

  // A reference for each tensor that holds a result, in the order of Tensors().
  virtual std::vector<Reference> Solve(const Shape& shape, const Inputs& inputs,
                                       Rules rules) const = 0;

 protected:
  // The reference then takes no memory, and the shapes may be larger.
  virtual bool OnlyMovesData() const { return false; }

 private:
  std::vector<int64_t> Integers(const Shape& shape) const;
  double HostBytesOf(const Shape& shape) const;

  std::unique_ptr<const ProblemFolder> folder_;
  std::unique_ptr<const Definition> definition_;
};

}  // namespace okk
