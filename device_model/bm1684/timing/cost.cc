#include "device_model/bm1684/timing/cost.h"

#include <algorithm>

namespace okk::bm1684 {
namespace {

double Vectors(const Tensor& output) {
  const Dim4& shape = output.shape;
  return 1.0 * shape.n * output.channels_per_npu() * CeilDiv(int64_t{shape.h} * shape.w, kLanes);
}

double Cost(const Copy& copy, const Timing& timing) {
  const Tensor& to = copy.destination;
  const Tensor& from = copy.source;
  int64_t run = int64_t{to.shape.w} * to.element_bytes;
  if (to.strides.h == run && from.strides.h == run) run *= to.shape.h;
  const double bytes = 1.0 * to.elements() * to.element_bytes;
  const double runs = bytes / run;
  const Tensor& system = to.space == Space::kGlobal ? to : from;
  const bool misaligned = ((system.address | run | (system.shape.n > 1) * system.strides.n |
                            (system.shape.c > 1) * system.strides.c) &
                           63) != 0;
  const double rate = to.space == Space::kGlobal ? timing.write_rate : timing.read_rate;
  return timing.gdma_setup + misaligned * runs * timing.misaligned_run +
         std::max(bytes / rate, runs * std::max<double>(CeilDiv(run, 64), timing.shortest_run));
}

double Cost(const Fill& fill, const Timing& timing) {
  return Cost(Copy{fill.destination, fill.destination}, timing);
}

double Cost(const Matmul& matmul, const Timing& timing) {
  return timing.bdc_setup + Vectors(matmul.output) *
                                (timing.matmul_step * matmul.right.shape.n + timing.matmul_result);
}

double Cost(const Convolution& convolution, const Timing& timing) {
  const double tap = timing.convolution_step * convolution.weights.shape.n +
                     timing.convolution_tap +
                     timing.convolution_stride * (convolution.window.w.stride - 1);
  return timing.bdc_setup + Vectors(convolution.output) *
                                (convolution.window.taps() * tap + timing.convolution_result);
}

double Cost(const Pooling& pooling, const Timing& timing) {
  const double tap =
      timing.pooling_tap * (1 + timing.pooling_stride * (pooling.window.w.stride - 1));
  return timing.bdc_setup +
         Vectors(pooling.output) * (pooling.window.taps() * tap + timing.pooling_result);
}

double Cost(const Elementwise& command, const Timing& timing) {
  return timing.bdc_setup + Vectors(command.destination) *
                                (timing.elementwise + timing.series_term * command.series_terms);
}

double Cost(const FixedPoint& command, const Timing& timing) {
  return timing.bdc_setup + Vectors(command.destination) * timing.elementwise * 4;
}

}  // namespace

double CommandCycles(const Command& command, const Timing& timing) {
  return std::visit([&timing](const auto& kind) { return Cost(kind, timing); }, command);
}

}  // namespace okk::bm1684
