// An operator to implement, as the grader sees it. Each problem is one folder next to this file.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "device_model/device.h"
#include "device_model/global_memory.h"
#include "testcases/rules.h"
#include "testcases/tensor_spec.h"

namespace okk {

// The integers that open the kernel's argument struct, in order.
using Shape = std::vector<int32_t>;

struct Case {
  std::string name;  // Its number, or the shape as it was typed.
  Shape shape;
  std::optional<double> silicon_record_us;
};

class Problem {
 public:
  virtual ~Problem() = default;

  // Such as "matmul": the name of its folder. Kernels register NAME_contest.
  virtual std::string name() const = 0;

  // The devices that can run it, the default first.
  virtual std::vector<std::string> devices() const = 0;

  std::vector<Case> Cases() const;
  std::string Statement() const;
  std::string StarterKernel() const;

  // Reads the text of --shape, and writes it. ParseShape throws UsageError.
  virtual Case ParseShape(std::string_view text) const = 0;
  virtual std::string FormatShape(const Shape& shape) const = 0;

  // The output, then the inputs, as their addresses stand in the argument struct.
  virtual std::vector<TensorSpec> Tensors(const Shape& shape) const = 0;

  virtual Work LeastWork(const Shape& shape) const = 0;

  // The answer for the inputs in `memory`, whose buffers follow Tensors().
  virtual Reference Solve(const Shape& shape, const GlobalMemory& memory, Rules rules) const = 0;
};

const std::vector<const Problem*>& AllProblems();

// Throws UsageError that lists the problems.
const Problem& FindProblem(std::string_view name);

}  // namespace okk
