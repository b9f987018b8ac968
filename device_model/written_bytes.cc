#include "device_model/written_bytes.h"

#include <algorithm>
#include <bit>

#include "base/arithmetic.h"

namespace okk {
namespace {

constexpr int64_t kWordBits = 64;

// The bits of a word that stand for bytes of the range.
uint64_t MaskOf(const ByteRange& range, int64_t word) {
  const int64_t first = std::max<int64_t>(range.begin - word * kWordBits, 0);
  const int64_t end = std::min(range.end - word * kWordBits, kWordBits);
  return UINT64_MAX << first & UINT64_MAX >> (kWordBits - end);
}

}  // namespace

void WrittenBytes::Add(const ByteRange& range) {
  if (all() || range.begin == range.end) return;
  if (range.end - range.begin == size_) {
    count_ = size_;
  } else {
    bits_.resize(CeilDiv(size_, kWordBits));
    for (int64_t word = range.begin / kWordBits; word * kWordBits < range.end; ++word) {
      const uint64_t added = MaskOf(range, word) & ~bits_[word];
      count_ += added == UINT64_MAX ? kWordBits : std::popcount(added);
      bits_[word] |= added;
    }
  }
  if (all()) bits_ = std::vector<uint64_t>();
}

int64_t WrittenBytes::Find(const ByteRange& range, bool written) const {
  if (bits_.empty()) return all() == written ? range.begin : range.end;
  for (int64_t word = range.begin / kWordBits; word * kWordBits < range.end; ++word) {
    const uint64_t found = (written ? bits_[word] : ~bits_[word]) & MaskOf(range, word);
    if (found != 0) return word * kWordBits + std::countr_zero(found);
  }
  return range.end;
}

}  // namespace okk
