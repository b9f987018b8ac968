// An operator to implement, as the grader sees it. Each problem is one folder in testcases/,
// with cases.csv, statement.txt, starter.c and a subclass; see docs/adding-a-problem.md.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "device_model/device.h"
#include "testcases/framework/inputs/input_set.h"
#include "testcases/framework/rules.h"
#include "testcases/framework/tensor_spec.h"

namespace okk {

// The integers that open the kernel's argument struct, in order.
using Shape = std::vector<int32_t>;

struct Case {
  std::string name;  // Its number, or the shape as it was typed.
  Shape shape;
  std::optional<double> silicon_record_us;
};

// One integer of a shape, with the name that it has in cases.csv and in the argument struct.
struct ShapeField {
  std::string name;
  int32_t min = 1;
  int32_t max = 1;
};

// What a kernel may spend on each part of a case, in the units of Budget.
struct AllowanceRates {
  double per_byte = 2;
  double per_row = 200;  // Short rows are slow for any kernel.
  double per_mac = 0.8;
};

class Problem {
 public:
  struct Definition {
    std::string name;                  // Of its folder. Kernels register NAME_contest.
    std::vector<std::string> devices;  // That can run it, the default first.
    std::vector<ShapeField> fields;
    std::string example_shape;  // One that the starter kernel passes.
    int64_t max_macs = 0;       // Keeps the reference to seconds.
    AllowanceRates allowance;
    bool only_moves_data =
        false;  // Its reference then takes no memory, and its shapes may be larger.
  };

  explicit Problem(Definition definition) : definition_(std::move(definition)) {}
  virtual ~Problem() = default;

  const std::string& name() const { return definition_.name; }
  const std::vector<std::string>& devices() const { return definition_.devices; }
  const std::vector<ShapeField>& fields() const { return definition_.fields; }
  const std::string& ExampleShape() const { return definition_.example_shape; }

  std::vector<Case> Cases() const;
  std::string Statement() const;  // Plain text, which ends with the limits on a shape.
  std::string StarterKernel() const;

  // Read the text of --shape and of cases.csv. They throw UsageError, also for a shape past a
  // limit.
  Case ParseShape(std::string_view text) const;
  std::vector<Case> ParseCases(std::string_view csv) const;

  // The inverse of ParseShape. Unless overridden, a shape is its integers with x between them.
  virtual std::string FormatShape(const Shape& shape) const;

  // In the order of their addresses in the argument struct. Throws UsageError if the shape's
  // integers contradict each other.
  virtual std::vector<TensorSpec> Tensors(const Shape& shape) const = 0;

  // The memory that the tensors and the reference take.
  int64_t HostBytes(const Shape& shape) const;

  virtual Work LeastWork(const Shape& shape) const = 0;

  // What the strict rules judge a case on. Unless overridden: uniform inputs, drawn again until a
  // fault that spoils every other output would hardly ever be missed.
  virtual std::vector<InputSet> InputSets(const Shape& shape) const;

  // The work that a kernel may cause on each of a case's input sets, in the units of Budget. It
  // grows with the case, so that no submission takes much longer to grade than a good one.
  int64_t Allowance(const Shape& shape, size_t sets) const;

  // A reference for each tensor that holds a result, in the order of Tensors().
  virtual std::vector<Reference> Solve(const Shape& shape, const Inputs& inputs,
                                       Rules rules) const = 0;

 protected:
  // ParseShape without the limits. `text` is in lower case.
  virtual Shape ReadShape(std::string_view text) const;

 private:
  std::string ReadOwnFile(std::string_view file) const;
  int64_t MaxHostBytes() const;
  double HostBytesOf(const Shape& shape) const;
  void CheckLimits(const Shape& shape) const;

  Definition definition_;
};

}  // namespace okk
