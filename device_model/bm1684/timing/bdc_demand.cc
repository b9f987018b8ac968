// BDC works a vector at a time: 16 elements of one channel, on all NPUs in step.

#include <algorithm>

#include "device_model/bm1684/timing/demand.h"

namespace okk::bm1684 {
namespace {

// A convolution readies each tap while it works on the last. This many steps hide that wholly.
constexpr double kStepsHidingTap = 16;

// How the lanes of a result draw on one operand.
struct Lanes {
  double vectors = 0;
  double spread = 1;  // How many vectors of the operand one vector of lanes reaches over.
};

Lanes LanesOver(const Tensor& operand, const Tensor& result, const Window& window = {}) {
  const Dim4& shape = result.shape;
  const int64_t column_step = operand.strides.w * window.w.stride / operand.element_bytes;
  const int64_t row_step = operand.strides.h * window.h.stride / operand.element_bytes;
  // A vector takes at most two rows, unless each row continues the last.
  const bool rows_continue = row_step == (shape.w > 1 ? column_step * shape.w : 1);
  const int64_t row_lanes = rows_continue ? shape.w : std::max(shape.w, kLanes / 2);
  // No record steps backwards, so that is priced as a fetch for each lane.
  const double spread = column_step < 0 ? kLanes : std::clamp<double>(column_step, 1, kLanes);
  return {1.0 * shape.n * result.channels_per_npu() * CeilDiv(shape.h * row_lanes, kLanes),
          shape.w > 1 ? spread : 1};
}

bool ShareBank(const Tensor& a, const Tensor& b) { return (BanksOf(a) & BanksOf(b)) != 0; }

// The bias and the old output are each one more vector to fetch and add.
void CountResults(double vectors, int additions, Demand& demand) {
  demand.counts[kResult] = vectors * demand.hardware_commands;
  demand.counts[kAccumulation] = vectors * additions;
}

// For element-wise commands. Returns the vectors of the operand that needs most.
double CountOperands(const Command& command, Demand& demand) {
  double vectors = 0;
  double reads = 0;
  for (const Operand& operand : Operands(command)) {
    const Lanes lanes = LanesOver(*operand.tensor, *operand.tensor);
    vectors = std::max(vectors, lanes.vectors);
    reads += operand.read;
    demand.counts[kStridedRead] += lanes.vectors * (lanes.spread - 1);
  }
  CountResults(vectors, 0, demand);
  demand.counts[kSourceRead] = vectors * reads * demand.hardware_commands;
  return vectors;
}

// How the firmware builds an operation. The vendor's libraries give the hardware commands, and the
// intermediate results show the rest.
struct Recipe {
  int commands = 1;
  int roots = 0;  // By Newton's method, which also serves for division.
  int lookups = 0;
};

Recipe RecipeOf(Elementwise::Operation operation) {
  using enum Elementwise::Operation;
  switch (operation) {
    case kDivide:
    case kReciprocalSquareRoot:
      return {1, 1};
    case kSquareRoot:
      return {2, 2};
    case kInt8ToFloat:
    case kUint8ToFloat:
    case kLookupExp:
      return {1, 0, 1};
    case kTaylorExp:
      return {2};
    case kExp:
      return {7, 0, 2};
    case kSigmoid:
      return {10, 1, 2};
    case kTanh:
      return {11, 2, 2};
    default:
      return {};
  }
}

}  // namespace

// A matmul's left matrix and a convolution's input are sent to every NPU, at a measured rate. Any
// other operand belongs on the result's NPUs. If it is elsewhere, its channels come one at a time.
void CountCrossings(const Command& command, Demand& demand) {
  const Tensor* sent_to_all = nullptr;
  if (const auto* matmul = std::get_if<Matmul>(&command)) sent_to_all = &matmul->left;
  if (const auto* window = std::get_if<Convolution>(&command)) sent_to_all = &window->input;
  const Operands operands(command);
  const int home = operands.begin()->tensor->start_npu();
  for (const Operand& operand : operands) {
    const Tensor& tensor = *operand.tensor;
    if (&tensor == sent_to_all || tensor.start_npu() == home) continue;
    const auto& [n, c, h, w] = tensor.shape;
    const bool rows_continue = tensor.strides.h == int64_t{w} * tensor.element_bytes;
    const int64_t run_bytes = int64_t{w} * tensor.element_bytes * (rows_continue ? h : 1);
    demand.counts[kNpuCrossing] +=
        1.0 * n * c * (rows_continue ? 1 : h) * CeilDiv(run_bytes, kBurstBytes);
  }
}

void Count(const Matmul& matmul, Demand& demand) {
  const double vectors = LanesOver(matmul.output, matmul.output).vectors;
  CountResults(vectors, matmul.accumulate + matmul.bias.has_value(), demand);
  const double steps = vectors * matmul.right.shape.n;
  demand.counts[kMatmulStep] = steps;
  if (ShareBank(matmul.left, matmul.right)) demand.counts[kOperandConflict] = steps;
}

void Count(const Convolution& convolution, Demand& demand) {
  const Window& window = convolution.window;
  const auto [vectors, spread] = LanesOver(convolution.input, convolution.output, window);
  CountResults(vectors, convolution.accumulate + convolution.bias.has_value(), demand);
  const double taps = vectors * window.taps();
  const double pairs = convolution.weights.shape.n;
  // The taps of a kernel row share one fetch of the input, which can take longer than they do.
  const double steps = taps * pairs * std::max(1.0, spread / window.w.size);
  demand.counts[kConvolutionTap] = taps * std::max(0.0, 1 - (pairs - 1) / kStepsHidingTap);
  demand.counts[kConvolutionStride] = taps * (spread - 1);
  demand.counts[kConvolutionStep] = steps;
  if (ShareBank(convolution.input, convolution.weights)) demand.counts[kOperandConflict] = steps;
}

void Count(const Pooling& pooling, Demand& demand) {
  const auto [vectors, spread] = LanesOver(pooling.input, pooling.output, pooling.window);
  CountResults(vectors, pooling.bias.has_value(), demand);
  const double taps = vectors * pooling.window.taps();
  demand.counts[kPoolingTap] = taps;
  demand.counts[kStridedRead] = taps * (spread - 1);
}

void Count(const Elementwise& command, Demand& demand) {
  const Recipe recipe = RecipeOf(command.operation);
  demand.hardware_commands = recipe.commands;
  const double vectors = CountOperands(command, demand);
  demand.counts[kSeriesTerm] = vectors * command.series_terms;
  demand.counts[kNewtonRoot] = vectors * recipe.roots;
  demand.counts[kTableLookup] = vectors * recipe.lookups;
}

void Count(const FixedPoint& command, Demand& demand) {
  demand.counts[kPackedVector] = CountOperands(command, demand);
}

}  // namespace okk::bm1684
