// BDC works a vector at a time: 16 elements of one channel, on all NPUs in step.

#include <algorithm>
#include <cstdlib>

#include "device_model/bm1684/timing/demand.h"

namespace okk::bm1684 {
namespace {

double Vectors(const Tensor& result) {
  const Dim4& shape = result.shape;
  return 1.0 * shape.n * result.channels_per_npu() * CeilDiv(int64_t{shape.h} * shape.w, kLanes);
}

// How many vectors of the input one vector of results draws on: 1 if its lanes lie side by side.
double Spread(const Tensor& input, const Dim4& result, const Window& window) {
  const int64_t column_step = input.strides.w * window.w.stride / input.element_bytes;
  const int64_t row_step = input.strides.h * window.h.stride / input.element_bytes;
  int64_t spread = std::abs(result.w > 1 ? column_step : result.h > 1 ? row_step : 1);
  if (result.w > 1 && row_step != 0 && row_step != column_step * result.w) {
    spread = std::max<int64_t>(spread, std::min(kLanes / result.w, result.h));
  }
  return static_cast<double>(std::clamp<int64_t>(spread, 1, kLanes));
}

bool ShareBank(const Tensor& a, const Tensor& b) { return (BanksOf(a) & BanksOf(b)) != 0; }

// The bias and the old output are each one more vector to fetch and add.
double CountResults(const Tensor& result, int additions, Demand& demand) {
  const double vectors = Vectors(result);
  demand.counts[kResult] = vectors * demand.hardware_commands;
  demand.counts[kAccumulation] = vectors * additions;
  return vectors;
}

void CountSource(const ElementSource& source, Demand& demand) {
  if (!source.tensor) return;
  const Tensor& tensor = *source.tensor;
  demand.counts[kSourceRead] += Vectors(tensor) * demand.hardware_commands;
  demand.counts[kStridedRead] += Vectors(tensor) * (Spread(tensor, tensor.shape, {}) - 1);
}

// A scattered result is no cheaper to write than a scattered source is to read.
void CountScatter(const Tensor& result, Demand& demand) {
  demand.counts[kStridedRead] += Vectors(result) * (Spread(result, result.shape, {}) - 1);
}

// How the firmware builds an operation, as far as its results show.
struct Recipe {
  int commands = 1;
  int terms = 0;  // A multiply and an add each.
  int lookups = 0;
};

Recipe RecipeOf(Elementwise::Operation operation) {
  using enum Elementwise::Operation;
  constexpr int kNewtonTerms = 7;
  switch (operation) {
    case kDivide:
    case kReciprocalSquareRoot:
      return {1, kNewtonTerms};
    case kSquareRoot:
      return {2, 2 * kNewtonTerms};
    case kInt8ToFloat:
    case kUint8ToFloat:
    case kLookupExp:
      return {1, 0, 1};
    case kExp:
      return {5, 0, 2};
    case kSigmoid:
      return {8, kNewtonTerms, 2};
    case kTanh:
      return {11, 2 * kNewtonTerms, 2};
    default:
      return {};
  }
}

}  // namespace

void Count(const Matmul& matmul, Demand& demand) {
  const double vectors =
      CountResults(matmul.output, matmul.accumulate + matmul.bias.has_value(), demand);
  const double steps = vectors * matmul.right.shape.n;
  demand.counts[kMatmulStep] = steps;
  if (ShareBank(matmul.left, matmul.right)) demand.counts[kOperandConflict] = steps;
}

void Count(const Convolution& convolution, Demand& demand) {
  const Window& window = convolution.window;
  const double taps =
      window.taps() * CountResults(convolution.output,
                                   convolution.accumulate + convolution.bias.has_value(), demand);
  const double spread = Spread(convolution.input, convolution.output.shape, window);
  // The taps of a kernel row share one fetch of the input, which can take longer than they do.
  const double steps = taps * convolution.weights.shape.n * std::max(1.0, spread / window.w.size);
  demand.counts[kConvolutionTap] = taps;
  demand.counts[kConvolutionStride] = taps * (spread - 1);
  demand.counts[kConvolutionStep] = steps;
  if (ShareBank(convolution.input, convolution.weights)) demand.counts[kOperandConflict] = steps;
}

void Count(const Pooling& pooling, Demand& demand) {
  const double taps =
      pooling.window.taps() * CountResults(pooling.output, pooling.bias.has_value(), demand);
  demand.counts[kPoolingTap] = taps;
  demand.counts[kStridedRead] =
      taps * (Spread(pooling.input, pooling.output.shape, pooling.window) - 1);
}

void Count(const Elementwise& command, Demand& demand) {
  const Recipe recipe = RecipeOf(command.operation);
  demand.hardware_commands = recipe.commands;
  const double vectors = CountResults(command.destination, 0, demand);
  CountScatter(command.destination, demand);
  for (const ElementSource& source : command.sources) CountSource(source, demand);
  if (command.reads_destination()) demand.counts[kSourceRead] += vectors;
  demand.counts[kSeriesTerm] = vectors * (recipe.terms + command.series_terms);
  demand.counts[kTableLookup] = vectors * recipe.lookups;
}

void Count(const FixedPoint& command, Demand& demand) {
  double vectors = CountResults(command.destination, command.reads_destination(), demand);
  CountScatter(command.destination, demand);
  for (const PackedSource& source : command.sources) {
    CountSource(source.words, demand);
    if (source.words.tensor) vectors = std::max(vectors, Vectors(*source.words.tensor));
  }
  demand.counts[kPackedVector] = vectors;
}

}  // namespace okk::bm1684
