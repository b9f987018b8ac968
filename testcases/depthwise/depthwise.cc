#include "testcases/depthwise/depthwise.h"

#include "testcases/framework/products/window.h"

namespace okk {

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
  const auto of_channel = [&](int64_t channel) -> Product {
    const float* plane = &input[channel * window.inputs()];
    return {.rows = 1,
            .depth = window.taps(),
            .columns = images * window.outputs(),
            .left = DenseReader(kernel.subspan(channel * window.taps()), window.taps()),
            .right = window.PatchReader(plane, 1, channels * window.inputs()),
            .images = images,
            .first_output = channel * window.outputs(),
            .image_stride = channels * window.outputs()};
  };
  return SolveProducts(channels, of_channel, inputs, rules);
}

}  // namespace okk
