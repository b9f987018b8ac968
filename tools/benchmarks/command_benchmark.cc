// Host time of each kind of command, on small and large tensors. The "rate" column counts bytes for
// GDMA, floating-point operations for the products, and elements for the rest.

#include <benchmark/benchmark.h>

#include <string>
#include <vector>

#include "base/parallel.h"
#include "device_model/bm1684/execute/execute.h"

namespace okk::bm1684 {
namespace {

constexpr int64_t kSecondOperand = 160 * kKiB;
constexpr int64_t kThirdOperand = 320 * kKiB;

struct Sample {
  std::string name;
  Command command;
  int64_t work;
};

Sample LoadSample(const std::string& name, const Dim4& shape, const Dim4& strides) {
  return {"load/" + name, Copy{LocalTensor(0, shape), SystemTensor(Space::kL2, 0, shape, strides)},
          4 * shape.elements()};
}

Sample MatmulSample(const std::string& name, int rows, int depth, int columns, int width) {
  return {"matmul/" + name,
          Matmul{LocalMatrix(0, rows, columns, width), LocalMatrix(kSecondOperand, rows, depth, 32),
                 LocalMatrix(kThirdOperand, depth, columns, width)},
          int64_t{2} * rows * depth * columns};
}

Window SquareWindow(int size, int stride) {
  return {{size, stride, 1, size / 2}, {size, stride, 1, size / 2}};
}

Sample ConvolutionSample(const std::string& name, const Dim4& input, int channels, int size,
                         int stride) {
  const Dim4 output{input.n, channels, input.h / stride, input.w / stride};
  return {"convolution/" + name,
          Convolution{LocalTensor(0, output),
                      LocalTensor(kSecondOperand, input),
                      CompactTensor(kThirdOperand, {(input.c + 1) / 2, channels, size, size}, 8),
                      {},
                      SquareWindow(size, stride)},
          2 * output.elements() * input.c * size * size};
}

Sample DepthwiseSample(const std::string& name, const Dim4& input, int stride) {
  const Dim4 output{input.n, input.c, input.h / stride, input.w / stride};
  return {"depthwise/" + name,
          Pooling{Pooling::Kind::kWeighted,
                  LocalTensor(0, output),
                  LocalTensor(kSecondOperand, input),
                  CompactTensor(kThirdOperand, {1, input.c, 3, 3}),
                  {},
                  SquareWindow(3, stride)},
          2 * output.elements() * 9};
}

Sample ElementwiseSample(const std::string& name, Elementwise::Operation operation,
                         const Dim4& shape, const std::optional<Dim4>& second_strides = {}) {
  return {"elementwise/" + name,
          Elementwise{operation,
                      LocalTensor(0, shape),
                      {{{LocalTensor(kSecondOperand, shape)},
                        {LocalTensor(kThirdOperand, shape, second_strides)}}}},
          shape.elements()};
}

Sample ExpSample(const std::string& name, const Dim4& shape) {
  return {"exp/" + name,
          Elementwise{Elementwise::Operation::kExp,
                      LocalTensor(0, shape),
                      {{{LocalTensor(kSecondOperand, shape)}}},
                      LocalTensor(kThirdOperand, shape),
                      32},
          shape.elements()};
}

Sample FixedPointSample(const std::string& name, const Dim4& shape) {
  const Packing bytes{8, true};
  const auto words = [&](int64_t address) { return LocalTensor(address, bytes.Words(shape)); };
  return {"fixed_point/" + name,
          FixedPoint{FixedPoint::Operation::kMultiply,
                     shape.n,
                     words(0),
                     bytes,
                     {{{{words(kSecondOperand)}, bytes}, {{words(kThirdOperand)}, bytes}}}},
          shape.elements()};
}

std::vector<Sample> Samples() {
  using enum Elementwise::Operation;
  return {
      LoadSample("tiny", {1, 2, 1, 1}, {0, 1, 1, 1}),
      LoadSample("planes", {1, 64, 64, 64}, {0, 4096, 64, 1}),
      LoadSample("matrix", {256, 64, 1, 32}, {2048, 32, 32, 1}),
      LoadSample("transposed", {1, 256, 256, 1}, {0, 1, 256, 1}),
      {"fill/tiny", Fill{LocalTensor(0, {1, 1, 1, 8})}, 32},
      {"fill/large", Fill{LocalTensor(0, {1, 64, 64, 64})}, kMiB},
      MatmulSample("tiny", 2, 1, 32, 32),
      MatmulSample("one_term", 2, 1, 2048, 32),
      MatmulSample("two_rows", 2, 1024, 2048, 32),
      MatmulSample("one_column", 1024, 1024, 1, 1),
      MatmulSample("large", 512, 1024, 1024, 16),
      ConvolutionSample("tiny", {1, 2, 4, 4}, 2, 1, 1),
      ConvolutionSample("pointwise", {1, 1024, 1, 512}, 512, 1, 1),
      ConvolutionSample("3x3", {1, 128, 50, 50}, 256, 3, 1),
      ConvolutionSample("three_channels_3x3", {1, 3, 32, 640}, 16, 3, 1),
      ConvolutionSample("three_channels_7x7", {1, 3, 32, 640}, 16, 7, 1),
      ConvolutionSample("three_channels_stride_2", {1, 3, 32, 640}, 16, 3, 2),
      ConvolutionSample("three_channels_11x11_stride_4", {1, 3, 128, 224}, 96, 11, 4),
      DepthwiseSample("tiny", {1, 2, 4, 4}, 1),
      DepthwiseSample("large", {1, 144, 75, 75}, 1),
      DepthwiseSample("stride_2", {1, 64, 150, 150}, 2),
      {"depthwise/whole_rows",
       Pooling{Pooling::Kind::kWeighted,
               LocalTensor(0, {16, 64, 1, 1}),
               LocalTensor(kSecondOperand, {16, 64, 1, 1024}),
               CompactTensor(kThirdOperand, {1, 64, 1, 1024}),
               {},
               {{1}, {1024}}},
       2 * 16 * 64 * 1024},
      ElementwiseSample("add_tiny", kAdd, {1, 1, 1, 8}),
      ElementwiseSample("add_large", kAdd, {1, 64, 64, 64}),
      ElementwiseSample("add_strided", kAdd, {1, 64, 64, 64}, Dim4{0, 0, 128, 2}),
      ElementwiseSample("mac_one_term", kMultiplyAdd, {2, 64, 1, 32}, Dim4{1, 0, 0, 0}),
      ElementwiseSample("mac_short_rows", kMultiplyAdd, {4, 256, 28, 28}, Dim4{0, 0, 36, 1}),
      ElementwiseSample("divide_large", kDivide, {1, 64, 64, 64}),
      ExpSample("tiny", {1, 1, 1, 8}),
      ExpSample("large", {1, 64, 64, 64}),
      FixedPointSample("tiny", {4, 1, 1, 8}),
      FixedPointSample("large", {4, 64, 64, 64}),
  };
}

void Measure(benchmark::State& state, const Sample& sample) {
  const GlobalMemory global;
  ChipMemory memory(global);
  Execute(Fill{LocalTensor(0, {1, kNpus, 1, kNpuBytes / 4})}, memory);
  for ([[maybe_unused]] const auto iteration : state) Execute(sample.command, memory);
  state.counters["rate"] = {static_cast<double>(sample.work),
                            benchmark::Counter::kIsIterationInvariantRate};
}

}  // namespace
}  // namespace okk::bm1684

int main(int argc, char** argv) {
  const okk::WorkingThread one_core(1);
  for (const auto& sample : okk::bm1684::Samples()) {
    benchmark::RegisterBenchmark(sample.name.c_str(), okk::bm1684::Measure, sample)->MinTime(0.1);
  }
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
