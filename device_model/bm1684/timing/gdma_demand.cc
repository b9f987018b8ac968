// GDMA moves runs, the pieces that are contiguous on both sides, in aligned bursts of 64 bytes. It
// reads each run by itself, but can gather the runs that follow each other in global memory before
// it writes them.

#include <algorithm>
#include <numeric>
#include <utility>

#include "device_model/bm1684/timing/demand.h"

namespace okk::bm1684 {
namespace {

// A page of LPDDR4. The records show no cost for reads that skip less.
constexpr int64_t kDdrPageBytes = 2048;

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

// Joins the runs that continue each other. `tensor` keeps only the sides that lie between runs.
Runs Gather(Runs runs, Tensor& tensor) {
  const auto join = [&runs](int32_t& count, int64_t stride) {
    if (count > 1 && stride != runs.bytes) return false;
    runs.bytes *= count;
    runs.count /= std::exchange(count, 1);
    return true;
  };
  runs.span_rows = runs.span_rows || join(tensor.shape.h, tensor.strides.h);
  if (runs.span_rows && tensor.missing_columns == 0 && join(tensor.shape.c, tensor.strides.c)) {
    join(tensor.shape.n, tensor.strides.n);
  }
  return runs;
}

// Whether each run starts less than a burst after the last.
bool RunsShareBursts(const Tensor& tensor, const Runs& runs) {
  const int64_t step = !runs.span_rows      ? tensor.strides.h
                       : tensor.shape.c > 1 ? tensor.strides.c
                                            : tensor.strides.n;
  return runs.count > 1 && runs.bytes < kBurstBytes && step < kBurstBytes;
}

// How often the next address lies `distance` or more away from the last one.
double Jumps(const Tensor& tensor, int64_t distance) {
  const auto& [n, c, h, w] = tensor.shape;
  double jumps = 1.0 * n * c * h;
  int64_t span = int64_t{w} * tensor.element_bytes;
  const auto continues = [&](int32_t count, int64_t stride, int64_t missing_bytes) {
    if (count > 1 && std::abs(stride - span) >= distance) return false;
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
  const auto count_side = [&](Tensor tensor, Charge ddr_charge, bool charged) {
    // No record shows it for a source across NPUs, where short runs would then be nearly free.
    const bool gathers =
        ddr_charge == kWriteBurst && tensor.space == Space::kGlobal && !copy.source.across_npus;
    const Runs own = gathers ? Gather(runs, tensor) : runs;
    const Bursts bursts = BurstsOf(tensor, own);
    partial = std::max(partial, own.count * bursts.partial);
    if (!charged) return;
    const Charge charge = tensor.space == Space::kGlobal  ? ddr_charge
                          : tensor.space == Space::kLocal ? kLocalBurst
                                                          : kL2Burst;
    demand.counts[charge] += own.count * bursts.touched;
    demand.counts[kRealignedBurst] += own.count * bursts.misaligned_share * own.bytes / kBurstBytes;
  };
  if (reads) count_side(copy.source, kReadBurst, !copy.source.across_npus);
  count_side(copy.destination, kWriteBurst,
             !copy.destination.across_npus || copy.source.across_npus);
  demand.counts[kPartialBurst] += partial;
  if (reads && !copy.source.across_npus && RunsShareBursts(copy.source, runs)) {
    demand.counts[kRereadBurst] += runs.count;
  }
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
  // L2 and DTCM are unmeasured, so they pay for jumps like DDR.
  if (to.space != Space::kLocal) demand.counts[kDdrJump] += Jumps(to, kBurstBytes);
  if (reads && copy.source.space != Space::kLocal) {
    demand.counts[kDdrJump] += Jumps(copy.source, kDdrPageBytes);
  }
}

}  // namespace

void Count(const Copy& copy, Demand& demand) { CountTransfer(copy, true, demand); }

void Count(const Fill& fill, Demand& demand) {
  CountTransfer({fill.destination, fill.destination}, false, demand);
}

}  // namespace okk::bm1684
