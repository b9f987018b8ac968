#include "device_model/bm1684/check/taint_map.h"

namespace okk::bm1684 {

void TaintMap::Taint(ByteRange bytes, Origin origin) {
  bytes = Tracked(bytes);
  if (bytes.begin >= bytes.end) return;
  clean_.Erase({bytes.begin, bytes.end - bytes.begin});
  std::ranges::fill(origins_.Of(bytes), origin);
}

ByteRange TaintMap::PrefixOfOneOrigin(const ByteRange& bytes) const {
  const std::span<Origin> origins = origins_.Of(bytes);
  const auto other = std::ranges::find_if(origins, [&](Origin one) { return one != origins[0]; });
  const int64_t end_word = bytes.begin / OriginArray::kWordBytes + (other - origins.begin());
  return {bytes.begin, std::min(bytes.end, end_word * OriginArray::kWordBytes)};
}

void PendingTaint::Add(ByteRange bytes, Origin origin) {
  bytes.end = std::min(bytes.end, kLocalBytes);
  if (bytes.begin >= bytes.end) return;
  bytes_.Insert(Stripe{bytes.begin, bytes.end - bytes.begin});
  for (Origin& kept : origins_.Of(bytes)) kept.KeepEarlier(origin);
}

void PendingTaint::MoveTo(TaintMap& local) {
  bytes_.ForEachRange([&](const ByteRange& bytes) {
    local.clean_.Erase({bytes.begin, bytes.end - bytes.begin});
    Origin* to = local.origins_.Of(bytes).data();
    for (Origin& origin : origins_.Of(bytes)) {
      if (origin) *to = origin;  // Else another range in the same word has moved it.
      origin = {};
      ++to;
    }
  });
  bytes_.Clear();
}

}  // namespace okk::bm1684
