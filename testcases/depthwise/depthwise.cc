#include "testcases/depthwise/depthwise.h"

namespace okk {

DepthwiseProblem::DepthwiseProblem()
    : WindowProblem({.name = "depthwise",
                     .devices = {"bm1684"},
                     .fields = {{"N", 1, kMaxSize}, {"C", 1, kMaxSize}},
                     .example_shape = "2x32x28x28,kernel=3,pad=1",
                     .max_macs = 4'000'000'000,
                     // No weight or input serves several channels, so the host can reuse little.
                     .allowance = {.per_mac = 6}}) {}

std::vector<TensorSpec> DepthwiseProblem::Tensors(const Shape& shape) const {
  const Window window(shape);
  return {{"output",
           Role::kOutput,
           {shape[0], shape[1], window.rows.Outputs(), window.columns.Outputs()}},
          {"input", Role::kInput, {shape[0], shape[1], window.rows.size, window.columns.size}},
          {"kernel", Role::kInput, {shape[1], window.rows.kernel, window.columns.kernel}}};
}

Work DepthwiseProblem::LeastWork(const Shape& shape) const {
  const Window window(shape);
  const WindowUse use = window.Use();
  const int64_t planes = int64_t{shape[0]} * shape[1];
  const int64_t elements = planes * (window.outputs() + use.inputs) + shape[1] * use.taps;
  return {.bytes = elements * 4, .macs = planes * use.products};
}

std::vector<InputSet> DepthwiseProblem::InputSets(const Shape& shape) const {
  SumLayout layout = Window(shape).Sums(1, shape[0]);
  layout.products = shape[1];
  return SumInputSets(layout);
}

std::vector<Reference> DepthwiseProblem::Solve(const Shape& shape, const Inputs& inputs,
                                               Rules rules) const {
  const Window window(shape);
  const int64_t images = shape[0];
  const int64_t channels = shape[1];
  const std::span<const float> input = inputs["input"].As<float>();
  const std::span<const float> kernel = inputs["kernel"].As<float>();
  ProductSolver solver(images * channels * window.outputs(), rules, inputs.draw);
  for (int64_t channel = 0; channel < channels; ++channel) {
    const float* plane = &input[channel * window.inputs()];
    solver.Solve({.rows = 1,
                  .depth = window.taps(),
                  .columns = images * window.outputs(),
                  .left = DenseReader(kernel.subspan(channel * window.taps()), window.taps()),
                  .right = window.PatchReader(plane, 1, channels * window.inputs()),
                  .images = images,
                  .first_output = channel * window.outputs(),
                  .image_stride = channels * window.outputs()});
  }
  return std::move(solver).Finish();
}

}  // namespace okk
