#include "testcases/conv2d/conv2d.h"

#include "testcases/framework/products/window.h"

namespace okk {
namespace {

struct Convolution {
  explicit Convolution(const Shape& shape)
      : images(shape[0]), input_channels(shape[1]), output_channels(shape[2]), window(shape) {}

  int64_t images;
  int64_t input_channels;
  int64_t output_channels;
  Window window;
};

// Reads the weights as the matrix whose row is an output channel and column (tap, input channel).
BlockReader WeightReader(const Convolution& conv, const float* weights) {
  return [=](IndexRange rows, IndexRange terms, float* out, int64_t stride) {
    const int64_t row_step = conv.window.taps() * 2;
    for (int64_t term = terms.start; term < terms.end(); ++term, ++out) {
      const int64_t tap = term / conv.input_channels;
      const int64_t channel = term % conv.input_channels;
      const float* from = weights + (channel / 2 * conv.output_channels + rows.start) * row_step +
                          tap * 2 + channel % 2;
      for (int64_t row = 0; row < rows.size; ++row) out[row * stride] = from[row * row_step];
    }
  };
}

}  // namespace

Work Conv2dProblem::LeastWork(const Shape& shape) const {
  const Convolution conv(shape);
  const WindowUse use = conv.window.Use();
  const int64_t kernels = conv.input_channels * conv.output_channels;
  const int64_t elements = conv.images * conv.output_channels * conv.window.outputs() +
                           conv.images * conv.input_channels * use.inputs + kernels * use.taps;
  return {.bytes = elements * 4, .macs = conv.images * kernels * use.products};
}

std::vector<InputSet> Conv2dProblem::InputSets(const Shape& shape) const {
  const Convolution conv(shape);
  SumLayout layout = conv.window.Sums(conv.input_channels, conv.images);
  layout.rows = conv.output_channels;
  return SumInputSets(layout);
}

std::vector<Reference> Conv2dProblem::Solve(const Shape& shape, const Inputs& inputs,
                                            Rules rules) const {
  const Convolution conv(shape);
  const Window& window = conv.window;
  const int64_t image_outputs = conv.output_channels * window.outputs();
  return SolveProduct(
      {.rows = conv.output_channels,
       .depth = window.taps() * conv.input_channels,
       .columns = conv.images * window.outputs(),
       .left = WeightReader(conv, inputs["kernel"].As<float>().data()),
       .right = window.PatchReader(inputs["input"].As<float>().data(), conv.input_channels,
                                   conv.input_channels * window.inputs()),
       .images = conv.images,
       .image_stride = image_outputs},
      inputs, rules);
}

}  // namespace okk
