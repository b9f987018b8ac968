#include "device_model/bm1684/check/taint_map.h"

#include <fmt/core.h>

#include "device_model/verdict.h"

namespace okk::bm1684 {
namespace {

constexpr int64_t kBytesOfPage = 2 * kKiB;  // Whose origins fill a page of the host.
constexpr int64_t kMostTaintedBytes = 512 * kMiB;

}  // namespace

void TaintMap::Taint(ByteRange bytes, Origin origin) {
  bytes = Tracked(bytes);
  if (bytes.begin >= bytes.end) return;
  has_page_.resize(CeilDiv(tracked_.end, kBytesOfPage));
  for (int64_t page = bytes.begin / kBytesOfPage; page * kBytesOfPage < bytes.end; ++page) {
    pages_ += has_page_[page] ? 0 : 1;
    has_page_[page] = true;
  }
  if (pages_ * kBytesOfPage > kMostTaintedBytes) {
    throw KernelError(
        Verdict::kLimitExceeded,
        fmt::format("what depends on unwritten memory has been stored all over {} MiB, which is "
                    "too much to follow; a smaller case will show where it comes from",
                    kMostTaintedBytes / kMiB));
  }
  std::ranges::fill(MarkTainted(bytes), origin);
}

std::span<Origin> TaintMap::MarkTainted(const ByteRange& bytes) {
  const Stripe stripe{bytes.begin, bytes.end - bytes.begin};
  clean_.Erase(stripe);
  has_origin_.Insert(stripe);
  return origins_.Of(bytes);
}

std::pair<ByteRange, Origin> TaintMap::FirstPart(ByteRange tainted) const {
  const int64_t unwritten_end = has_origin_.Find(tainted, true);
  if (unwritten_end > tainted.begin) return {{tainted.begin, unwritten_end}, Origin()};
  const std::span<Origin> origins = origins_.Of(tainted);
  const auto other = std::ranges::find_if(origins, [&](Origin one) { return one != origins[0]; });
  const int64_t end_word = tainted.begin / OriginArray::kWordBytes + (other - origins.begin());
  tainted.end = std::min(tainted.end, end_word * OriginArray::kWordBytes);
  return {{tainted.begin, has_origin_.Find(tainted, false)}, origins[0]};
}

void PendingTaint::Add(ByteRange bytes, Origin origin) {
  bytes.end = std::min(bytes.end, kLocalBytes);
  if (bytes.begin >= bytes.end) return;
  bytes_.Insert(Stripe{bytes.begin, bytes.end - bytes.begin});
  for (Origin& kept : origins_.Of(bytes)) kept.KeepEarlier(origin);
}

void PendingTaint::MoveTo(TaintMap& local) {
  bytes_.ForEachRange([&](const ByteRange& bytes) {
    Origin* to = local.MarkTainted(bytes).data();
    for (Origin& origin : origins_.Of(bytes)) {
      if (origin) *to = origin;  // Else another range in the same word has moved it.
      origin = {};
      ++to;
    }
  });
  bytes_.Clear();
}

}  // namespace okk::bm1684
