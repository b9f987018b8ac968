// GDMA's copies and fills. Elements move in the order n, c, h, w, so the last write to a place wins
// and an overlapping copy smears.

#include <algorithm>
#include <array>
#include <cstring>

#include "base/parallel.h"
#include "device_model/bm1684/execute/execute.h"

namespace okk::bm1684 {
namespace {

// The part of a copy that lies in one channel of one image, as rows of contiguous bytes.
struct Plane {
  int64_t rows = 0;
  int64_t row_bytes = 0;
  int64_t to_stride = 0;
  int64_t from_stride = 0;
};

Plane PlaneOf(const Copy& copy, int32_t width) {
  const Plane plane{copy.source.shape.h, int64_t{width} * copy.source.element_bytes,
                    copy.destination.strides.h, copy.source.strides.h};
  const bool contiguous =
      plane.to_stride == plane.row_bytes && plane.from_stride == plane.row_bytes;
  return contiguous ? Plane{1, plane.rows * plane.row_bytes} : plane;
}

// For the planes from `begin` up to `end`, in the order n, c.
template <class CopyRow>
void CopyRows(const Copy& copy, std::byte* to_base, const std::byte* from_base, int64_t begin,
              int64_t end, CopyRow copy_row) {
  const Tensor to = copy.destination;
  const Tensor from = copy.source;
  const int32_t last = from.shape.c - 1;
  const Plane full = PlaneOf(copy, from.shape.w);
  const Plane narrow = PlaneOf(copy, from.Width(last));
  auto n = static_cast<int32_t>(begin / from.shape.c);
  auto c = static_cast<int32_t>(begin % from.shape.c);
  for (int64_t index = begin; index < end; ++index) {
    const Plane& plane = c == last ? narrow : full;
    std::byte* to_row = to_base + to.Address(n, c, 0, 0);
    const std::byte* from_row = from_base + from.Address(n, c, 0, 0);
    for (int64_t row = 0; row < plane.rows; ++row) {
      copy_row(to_row + row * plane.to_stride, from_row + row * plane.from_stride, plane.row_bytes);
    }
    if (c++ == last) c = 0, ++n;
  }
}

// The planes that one thread takes at a time: all, unless their order cannot matter.
int64_t PlanesInPiece(const Copy& copy, int64_t planes) {
  constexpr int64_t kPieceElements = 1 << 15;
  const auto& [to, from] = copy;
  if (from.shape.elements() <= 2 * kPieceElements || MayOverlap(to, from) ||
      !HasDistinctElements(to))
    return planes;
  return Grain(kPieceElements, from.shape.elements() / planes);
}

}  // namespace

void Perform(const Copy& copy, ChipMemory& memory) {
  std::byte* to_base = memory.Base(copy.destination);
  const std::byte* from_base = memory.Base(copy.source);
  const int element_bytes = copy.source.element_bytes;
  const auto copy_row = [=](std::byte* to, const std::byte* from, int64_t bytes) {
    if (bytes == sizeof(float) && element_bytes == sizeof(float)) {
      std::memmove(to, from, sizeof(float));  // Transposes come this way: spare them the call.
    } else if (from < to && to < from + bytes) {
      for (int64_t i = 0; i < bytes; ++i) to[i] = from[i];
    } else {
      std::memmove(to, from, bytes);
    }
  };
  const int64_t planes = int64_t{copy.source.shape.n} * copy.source.shape.c;
  ParallelFor(planes, PlanesInPiece(copy, planes), [&](int64_t begin, int64_t end) {
    CopyRows(copy, to_base, from_base, begin, end, copy_row);
  });
}

void Perform(const Fill& fill, ChipMemory& memory) {
  uint32_t word = fill.value;
  for (int bits = 8 * fill.destination.element_bytes; bits < 32; bits *= 2) word |= word << bits;
  std::array<uint32_t, 256> pattern;
  pattern.fill(word);
  std::byte* base = memory.Base(fill.destination);
  ForEachRun(fill.destination, [&](int64_t address, int64_t bytes) {
    for (int64_t done = 0; done < bytes; done += sizeof pattern) {
      std::memmove(base + address + done, pattern.data(),
                   std::min<int64_t>(bytes - done, sizeof pattern));
    }
  });
}

}  // namespace okk::bm1684
