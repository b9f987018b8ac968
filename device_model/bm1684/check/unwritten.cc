#include "device_model/bm1684/check/unwritten.h"

#include <algorithm>

namespace okk::bm1684 {
namespace {

void Tally(std::optional<TaintedBytes>& tally, Space space, ByteRange bytes, Origin origin) {
  if (!tally) tally = TaintedBytes{space, origin, bytes.begin};
  if (origin.reader() < tally->origin.reader()) *tally = {space, origin, bytes.begin, tally->bytes};
  tally->bytes += bytes.end - bytes.begin;
}

}  // namespace

UnwrittenTracker::UnwrittenTracker(const ByteRange& global, Budget& budget) : effort_(budget) {
  for (const Region& region : kRegions) {
    const ByteRange for_kernels{region.user_begin, region.user_end};
    maps_.emplace_back(region.space, region.space == Space::kGlobal ? global : for_kernels);
  }
}

void UnwrittenTracker::StartWritten(const ByteRange& bytes) {
  TaintMap& global = maps_[static_cast<int>(Space::kGlobal)];
  const ByteRange tracked = global.Tracked(bytes);
  if (tracked.begin < tracked.end) global.Clean(Stripe{tracked.begin, tracked.end - tracked.begin});
}

void UnwrittenTracker::Issue(StepId step, const Command& command, const Operands& operands) {
  const auto reads_taint = [this](const Operand& operand) {
    return operand.read && !MapOf(*operand.tensor).IsClean(*operand.tensor);
  };
  if (std::ranges::none_of(operands, reads_taint)) {
    CleanResults(operands);
  } else if (const Copy* copy = std::get_if<Copy>(&command)) {
    CopyTaint(step, *copy);
  } else {
    TaintMap& local = maps_[static_cast<int>(Space::kLocal)];
    FindTaintedResults(command, step, local, pending_, effort_);
    CleanResults(operands);
    pending_.MoveTo(local);
  }
}

std::optional<TaintedBytes> UnwrittenTracker::LoadFromCpu(StepId step,
                                                          const Tensor& element) const {
  std::optional<TaintedBytes> found;
  map(element.space).ForEachTaint(element.Extent(), step, [&](ByteRange bytes, Origin origin) {
    Tally(found, element.space, bytes, origin);
  });
  return found;
}

std::optional<TaintedBytes> UnwrittenTracker::FindInOutput(StepId step,
                                                           const ByteRange& output) const {
  std::optional<TaintedBytes> found;
  if (!copied_taint_to_global_) return found;
  map(Space::kGlobal).ForEachTaint(output, step, [&](ByteRange bytes, Origin origin) {
    if (origin.reader() != step) Tally(found, Space::kGlobal, bytes, origin);
  });
  return found;
}

void UnwrittenTracker::CleanResults(const Operands& operands) {
  for (const Operand& operand : operands) {
    if (operand.written) MapOf(*operand.tensor).Clean(*operand.tensor);
  }
}

// In GDMA's own order, because a copy may overwrite its source or its earlier rows.
void UnwrittenTracker::CopyTaint(StepId step, const Copy& copy) {
  const auto& [to, from] = copy;
  copied_taint_to_global_ |= to.space == Space::kGlobal;
  for (int32_t n = 0; n < to.shape.n; ++n) {
    for (int32_t c = 0; c < to.shape.c; ++c) {
      const int64_t row_bytes = int64_t{to.Width(c)} * to.element_bytes;
      const bool contiguous = to.strides.h == row_bytes && from.strides.h == row_bytes;
      const int32_t rows_at_once = contiguous ? to.shape.h : 1;
      for (int32_t h = 0; h < to.shape.h; h += rows_at_once) {
        CopyRow(step, copy, to.Address(n, c, h, 0), from.Address(n, c, h, 0),
                rows_at_once * row_bytes);
      }
    }
  }
}

void UnwrittenTracker::CopyRow(StepId step, const Copy& copy, int64_t to, int64_t from,
                               int64_t bytes) {
  // A row that runs into its own destination reads what it has just written.
  const bool smears = copy.source.space == copy.destination.space && from < to;
  const int64_t piece = smears ? to - from : bytes;
  for (int64_t done = 0; done < bytes; done += piece) {
    const int64_t end = std::min(done + piece, bytes);
    effort_.Count(0);
    row_taint_.clear();
    MapOf(copy.source).ForEachTaint({from + done, from + end}, step, [&](ByteRange at, Origin why) {
      effort_.Count(at.end - at.begin);
      row_taint_.push_back({{at.begin + to - from, at.end + to - from}, why});
    });
    TaintMap& destination = MapOf(copy.destination);
    destination.Clean(Stripe{to + done, end - done});
    for (const auto& [tainted, origin] : row_taint_) destination.Taint(tainted, origin);
  }
}

}  // namespace okk::bm1684
