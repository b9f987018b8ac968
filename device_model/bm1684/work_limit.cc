#include "device_model/bm1684/work_limit.h"

#include <fmt/core.h>

#include <cmath>

#include "device_model/verdict.h"

namespace okk::bm1684 {
namespace {

// A unit of work is one element of an operand. The others are weighed by their cost to the host.
constexpr double kWorkPerRow = 16;
constexpr double kMultiplyAddsPerWork = 16;

double Elements(const Dim4& shape) { return 1.0 * shape.n * shape.c * shape.h * shape.w; }

double ProductWork(double rows, double places, double terms) {
  if (terms > WorkLimit::kMaxTermsInSum) {
    throw KernelError(Verdict::kLimitExceeded,
                      fmt::format("each output is a sum of {} terms, and the limit is {}", terms,
                                  WorkLimit::kMaxTermsInSum));
  }
  const double padded_places = std::ceil(places / kLanes) * kLanes;
  return padded_places * terms * (1 + rows / kMultiplyAddsPerWork);
}

double ArithmeticWork(const Matmul& matmul) {
  const Dim4& output = matmul.output.shape;
  return ProductWork(output.n, Elements(output) / output.n, matmul.right.shape.n);
}

double ArithmeticWork(const Convolution& convolution) {
  const Dim4& output = convolution.output.shape;
  return ProductWork(output.c, Elements(output) / output.c,
                     static_cast<double>(convolution.input.shape.c * convolution.window.taps()));
}

double ArithmeticWork(const Pooling& pooling) {
  return (Elements(pooling.output.shape) + kLanes) * static_cast<double>(pooling.window.taps());
}

double ArithmeticWork(const Elementwise& command) {
  return Elements(command.destination.shape) * command.series_terms / kLanes;
}

double ArithmeticWork(const auto& /*only_moves_elements*/) { return 0; }

}  // namespace

void WorkLimit::CountStep() {
  if (++steps_ > kMaxSteps) {
    throw KernelError(
        Verdict::kLimitExceeded,
        fmt::format("more than {} calls and CPU accesses to device memory", kMaxSteps));
  }
}

void WorkLimit::CountWork(const Command& command) {
  for (const Operand& operand : Operands(command)) {
    const Dim4& shape = operand.tensor->shape;
    // Elements that do not touch are each a row to the checks and to the vector unit.
    const int64_t step = operand.tensor->strides.w;
    work_ += Elements(shape) *
             (1 + kWorkPerRow / (step == 0 || step == operand.tensor->element_bytes ? shape.w : 1));
  }
  work_ += std::visit([](const auto& kind) { return ArithmeticWork(kind); }, command);
  if (work_ > kMaxWork) {
    throw KernelError(Verdict::kLimitExceeded,
                      fmt::format("the commands so far need {:.3g} units of simulated work, and "
                                  "the limit is {:.3g}",
                                  work_, static_cast<double>(kMaxWork)));
  }
}

}  // namespace okk::bm1684
