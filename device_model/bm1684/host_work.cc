#include "device_model/bm1684/host_work.h"

#include <algorithm>
#include <cmath>

namespace okk::bm1684 {
namespace {

constexpr double kPerCommand = 300;

// Walking an operand.
constexpr double kPerByte = 0.04;
constexpr double kPerGlobalByte = 0.08;
constexpr double kPerRow = 4;
constexpr double kPerGlobalRow = 10;
constexpr double kPerLoneElement = 3;
constexpr double kPerDistantElement = 7;
constexpr double kPerDistantCopiedRow = 10;
constexpr double kPerSmearedByte = 1;

// The rest is for each vector of kLanes results.
constexpr double kPerSeriesTerm = 1;
constexpr double kPerRoot = 15;
constexpr double kPerExponential = 40;
constexpr double kPerPackedVector = 20;

// Sweeping a window.
constexpr double kPerRowOfPlaces = 20;
constexpr double kPerTerm = 15;
constexpr double kPerFactor = 0.5;
constexpr double kPerLoad = 4;
constexpr double kPerGather = 16;
constexpr double kPerMultiplyAdd = 0.2;

double Elements(const Dim4& shape) { return 1.0 * shape.n * shape.c * shape.h * shape.w; }

double Vectors(double elements) { return std::ceil(elements / kLanes); }

// Elements so far apart share no cache line, and may all compete for one set of the cache.
bool IsDistant(int64_t stride) { return std::abs(stride) >= 1024; }

double Rows(const Dim4& shape) { return 1.0 * shape.n * shape.c * shape.h; }

double WalkWork(const Tensor& tensor) {
  const bool global = tensor.space == Space::kGlobal;
  const double elements = Elements(tensor.shape);
  const int64_t step = tensor.strides.w;
  const bool dense = tensor.shape.w == 1 || step == 0 || step == tensor.element_bytes;
  return elements * (tensor.element_bytes * (global ? kPerGlobalByte : kPerByte) +
                     (global ? kPerGlobalRow : kPerRow) / tensor.shape.w +
                     (dense             ? 0
                      : IsDistant(step) ? kPerDistantElement
                                        : kPerLoneElement));
}

// Of fetching one term for a vector of places, which is slow unless they lie close in one row.
double FetchWork(const Tensor& output, const Tensor& input, const Window& window) {
  if (input.strides.w * window.w.stride > 2 * input.element_bytes || input.strides.w < 0)
    return kPerGather;
  const int32_t width = output.shape.w;
  const double across_rows = width % kLanes == 0 ? 0 : std::min(1.0, 1.0 * kLanes / width);
  return kPerLoad + across_rows * (kPerGather - kPerLoad);
}

double ProductWork(double rows, double places, double terms, double fetch) {
  return terms *
         (kPerTerm + rows * kPerFactor + Vectors(places) * (fetch + rows * kPerMultiplyAdd));
}

double OwnWork(const Matmul& matmul) {
  const Dim4& output = matmul.output.shape;
  return output.c * kPerRowOfPlaces + ProductWork(output.n, Elements(output) / output.n,
                                                  matmul.right.shape.n,
                                                  FetchWork(matmul.output, matmul.right, {}));
}

double OwnWork(const Convolution& convolution) {
  const auto& [output, input, weights, bias, window, accumulate] = convolution;
  return Rows(output.shape) / output.shape.c * kPerRowOfPlaces +
         ProductWork(output.shape.c, Elements(output.shape) / output.shape.c,
                     1.0 * input.shape.c * window.taps(), FetchWork(output, input, window));
}

double OwnWork(const Pooling& pooling) {
  const double fetch = FetchWork(pooling.output, pooling.input, pooling.window);
  const Dim4& output = pooling.output.shape;
  return Rows(output) * kPerRowOfPlaces +
         Vectors(Elements(output)) * pooling.window.taps() * (fetch + kPerLoad);
}

double OwnWork(const Elementwise& command) {
  using enum Elementwise::Operation;
  const bool takes_root =
      command.operation == kSquareRoot || command.operation == kReciprocalSquareRoot;
  const Dim4& shape = command.destination.shape;
  return Rows(shape) * Vectors(shape.w) *
         (command.series_terms * kPerSeriesTerm + (takes_root ? kPerRoot : 0) +
          (command.work ? kPerExponential : 0));
}

double OwnWork(const FixedPoint& command) {
  const Dim4& shape = command.destination.shape;
  return 1.0 * command.batch * shape.c * shape.h * Vectors(shape.w) * kPerPackedVector;
}

double OwnWork(const Copy& copy) {
  const auto& [to, from] = copy;
  const bool distant = to.shape.h == 1 || IsDistant(to.strides.h) || IsDistant(from.strides.h);
  // A copy onto itself goes byte by byte.
  return (distant ? Rows(to.shape) * kPerDistantCopiedRow : 0) +
         (MayOverlap(to, from) ? Elements(to.shape) * to.element_bytes * kPerSmearedByte : 0);
}

double OwnWork(const Fill& /*fill*/) { return 0; }

}  // namespace

double HostWork(const Command& command) {
  double work = kPerCommand + std::visit([](const auto& kind) { return OwnWork(kind); }, command);
  for (const Operand& operand : Operands(command)) work += WalkWork(*operand.tensor);
  return work;
}

}  // namespace okk::bm1684
