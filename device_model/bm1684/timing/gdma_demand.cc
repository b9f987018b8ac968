// GDMA moves runs, the pieces that are contiguous on both sides, in aligned bursts of 64 bytes.

#include <algorithm>
#include <numeric>

#include "device_model/bm1684/timing/demand.h"

namespace okk::bm1684 {
namespace {

struct Runs {
  double count = 0;
  int64_t bytes = 0;
  bool span_rows = false;
};

// Per run. Its starts are taken as spread evenly over the places in a burst that its strides reach.
struct Bursts {
  double touched = 0;
  double partial = 0;
  double misaligned_share = 0;  // Of runs that start inside a burst.
};

Bursts BurstsOf(const Tensor& tensor, const Runs& runs) {
  int64_t step = kBurstBytes;
  if (tensor.shape.n > 1) step = std::gcd(step, tensor.strides.n);
  if (tensor.shape.c > (tensor.across_npus ? kNpus - tensor.start_npu() : 1)) {
    step = std::gcd(step, tensor.strides.c);
  }
  if (!runs.span_rows) step = std::gcd(step, tensor.strides.h);
  const auto inside_burst = [step](int64_t address) {
    return address % step != 0 ? 1 : 1 - 1.0 * step / kBurstBytes;
  };
  const double touched =
      1 + 1.0 * (RoundUp(tensor.address % step + runs.bytes, step) - step) / kBurstBytes;
  const double start = inside_burst(tensor.address);
  return {touched, std::min(start + inside_burst(tensor.address + runs.bytes), touched), start};
}

// How often the next address lies a burst or more away from the last one.
double Jumps(const Tensor& tensor) {
  const auto& [n, c, h, w] = tensor.shape;
  double jumps = 1.0 * n * c * h;
  int64_t span = int64_t{w} * tensor.element_bytes;
  const auto continues = [&](int32_t count, int64_t stride, int64_t missing_bytes) {
    if (count > 1 && std::abs(stride - span) >= kBurstBytes) return false;
    span += (count - 1) * stride - missing_bytes;
    jumps /= count;
    return true;
  };
  if (continues(h, tensor.strides.h, 0) &&
      continues(c, tensor.strides.c, int64_t{tensor.missing_columns} * tensor.element_bytes)) {
    continues(n, tensor.strides.n, 0);
  }
  return jumps;
}

// A side across NPUs keeps up with any other side, so it is charged only if both are such.
void CountBursts(const Copy& copy, const Runs& runs, bool reads, Demand& demand) {
  double partial = 0;
  const auto count_side = [&](const Tensor& tensor, Charge ddr_charge, bool charged) {
    const Bursts bursts = BurstsOf(tensor, runs);
    partial = std::max(partial, bursts.partial);
    if (!charged) return;
    const Charge charge = tensor.space == Space::kGlobal  ? ddr_charge
                          : tensor.space == Space::kLocal ? kLocalBurst
                                                          : kL2Burst;
    demand.counts[charge] += runs.count * bursts.touched;
    demand.counts[kRealignedBurst] +=
        runs.count * bursts.misaligned_share * runs.bytes / kBurstBytes;
  };
  if (reads) count_side(copy.source, kReadBurst, !copy.source.across_npus);
  count_side(copy.destination, kWriteBurst,
             !copy.destination.across_npus || copy.source.across_npus);
  demand.counts[kPartialBurst] += runs.count * partial;
}

void CountTransfer(const Copy& copy, bool reads, Demand& demand) {
  const Tensor& to = copy.destination;
  const Dim4& shape = to.shape;
  const auto count_channels = [&](int32_t channels, int32_t width) {
    const int64_t row_bytes = int64_t{width} * to.element_bytes;
    const bool span_rows =
        shape.h == 1 || (to.strides.h == row_bytes && copy.source.strides.h == row_bytes);
    const Runs runs{1.0 * shape.n * channels * (span_rows ? 1 : shape.h),
                    row_bytes * (span_rows ? shape.h : 1), span_rows};
    CountBursts(copy, runs, reads, demand);
  };
  count_channels(to.missing_columns > 0 ? shape.c - 1 : shape.c, shape.w);
  if (to.missing_columns > 0) count_channels(1, to.Width(shape.c - 1));
  if (to.space == Space::kGlobal) demand.counts[kDdrJump] += Jumps(to);
  if (reads && copy.source.space == Space::kGlobal) demand.counts[kDdrJump] += Jumps(copy.source);
}

}  // namespace

void Count(const Copy& copy, Demand& demand) { CountTransfer(copy, true, demand); }

void Count(const Fill& fill, Demand& demand) {
  CountTransfer({fill.destination, fill.destination}, false, demand);
}

}  // namespace okk::bm1684
