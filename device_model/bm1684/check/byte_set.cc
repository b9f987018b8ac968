#include "device_model/bm1684/check/byte_set.h"

#include <algorithm>

namespace okk::bm1684 {
namespace {

constexpr uint64_t kCellBytes = 64;
constexpr uint64_t kRowCells = 64;
constexpr uint64_t kRowBytes = kRowCells * kCellBytes;
constexpr uint64_t kCellsPerNpu = kNpuBytes / kCellBytes;
constexpr uint64_t kAllBits = ~uint64_t{0};
static_assert(kRowCells == kNpus);

// `count` is from 1 to 64. Bits past the last are dropped.
uint64_t Bits(uint64_t first, uint64_t count) { return kAllBits >> (64 - count) << first; }

bool IsSubset(uint64_t part, uint64_t whole) { return (part & ~whole) == 0; }

}  // namespace

ByteSet::ByteSet(Space space, int64_t size)
    : local_(space == Space::kLocal),
      size_(RoundUp(size, kRowBytes)),
      pages_(size_ / kRowBytes * (sizeof(Row) + kRowCells * sizeof(uint64_t)), Pages::Use::kSparse),
      rows_(reinterpret_cast<Row*>(pages_.data())),
      details_(reinterpret_cast<uint64_t*>(rows_ + size_ / kRowBytes)) {}

template <class Visit>
bool ByteSet::AllPatches(const Stripe& stripe, Visit visit) const {
  const uint64_t end = std::clamp<int64_t>(stripe.address + stripe.bytes, 0, size_);
  for (uint64_t address = std::max<int64_t>(stripe.address, 0); address < end;) {
    const uint64_t cell = address / kCellBytes;
    uint64_t bytes = std::min(end - address, kCellBytes - address % kCellBytes);
    Patch patch{.bytes = Bits(address % kCellBytes, bytes)};
    if (local_) {
      patch.row = static_cast<int64_t>(cell % kCellsPerNpu);
      patch.cells = Bits(cell / kCellsPerNpu, stripe.npus);
    } else {
      const uint64_t whole = std::min((end - address) / kCellBytes, kRowCells - cell % kRowCells);
      const uint64_t cells = bytes == kCellBytes ? whole : 1;
      patch.row = static_cast<int64_t>(cell / kRowCells);
      patch.cells = Bits(cell % kRowCells, cells);
      bytes *= cells;
    }
    if (!visit(patch)) return false;
    address += bytes;
  }
  return true;
}

int64_t ByteSet::AddressOf(int64_t row, int cell) const {
  return static_cast<int64_t>((local_ ? cell * kCellsPerNpu + row : row * kRowCells + cell) *
                              kCellBytes);
}

uint64_t ByteSet::BytesOf(int64_t row, int cell) const {
  const Row& held = rows_[row];
  return (held.cells >> cell & 1 ? held.bytes : 0) |
         (held.detailed >> cell & 1 ? details_[row * kRowCells + cell] : 0);
}

void ByteSet::AddDetails(const Patch& patch) {
  uint64_t& detailed = rows_[patch.row].detailed;
  ForEachBit(patch.cells, [&](int cell) {
    uint64_t& bytes = details_[patch.row * kRowCells + cell];
    bytes = (detailed >> cell & 1 ? bytes : 0) | patch.bytes;
  });
  detailed |= patch.cells;
}

inline void ByteSet::Add(const Patch& patch) {
  Row& row = rows_[patch.row];
  if (IsSubset(row.cells, patch.cells) && IsSubset(row.bytes, patch.bytes)) {
    row.cells = patch.cells;
    row.bytes = patch.bytes;
    if (patch.bytes == kAllBits) row.detailed &= ~patch.cells;
    if (!row.used) used_rows_.push_back(patch.row);
    row.used = true;
  } else if (row.bytes == patch.bytes) {
    row.cells |= patch.cells;
  } else if (row.cells == patch.cells) {
    row.bytes |= patch.bytes;
  } else if (const uint64_t cells =
                 IsSubset(patch.bytes, row.bytes) ? patch.cells & ~row.cells : patch.cells;
             cells != 0) {
    // The patch with more cells would cost more as details.
    if (std::popcount(cells) <= std::popcount(row.cells)) {
      AddDetails({patch.row, cells, patch.bytes});
    } else {
      AddDetails({patch.row, row.cells, row.bytes});
      row.cells = patch.cells;
      row.bytes = patch.bytes;
    }
  }
}

inline uint64_t ByteSet::IncompleteCells(const Patch& patch) const {
  const Row& row = rows_[patch.row];
  uint64_t cells = IsSubset(patch.bytes, row.bytes) ? patch.cells & ~row.cells : patch.cells;
  ForEachBit(cells & row.detailed, [&](int cell) {
    if (IsSubset(patch.bytes, BytesOf(patch.row, cell))) cells &= ~Bits(cell, 1);
  });
  return cells;
}

void ByteSet::Insert(const Stripe& stripe) {
  AllPatches(stripe, [this](const Patch& patch) {
    Add(patch);
    return true;
  });
}

void ByteSet::Insert(const Tensor& tensor) {
  AllStripes(tensor, [this](const Stripe& stripe) {
    Insert(stripe);
    return true;
  });
}

void ByteSet::Erase(const Stripe& stripe) {
  AllPatches(stripe, [this](const Patch& patch) {
    Row& row = rows_[patch.row];
    ForEachBit(patch.cells, [&](int cell) {
      const uint64_t kept = BytesOf(patch.row, cell) & ~patch.bytes;
      row.cells &= ~Bits(cell, 1);
      row.detailed &= ~Bits(cell, 1);
      if (kept != 0) AddDetails({patch.row, Bits(cell, 1), kept});
    });
    return true;
  });
}

void ByteSet::Clear() {
  for (const int64_t row : used_rows_) rows_[row] = {};
  used_rows_.clear();
}

bool ByteSet::Contains(const Tensor& tensor) const {
  return AllStripes(tensor, [this](const Stripe& stripe) {
    return AllPatches(stripe, [this](const Patch& patch) { return IncompleteCells(patch) == 0; });
  });
}

uint64_t ByteSet::IncompleteNpus(const Stripe& stripe) const {
  uint64_t npus = 0;
  AllPatches(stripe, [&](const Patch& patch) {
    npus |= IncompleteCells(patch) >> std::countr_zero(patch.cells);
    return true;
  });
  return npus;
}

std::optional<int64_t> ByteSet::FindShared(const Tensor& tensor) const {
  std::optional<int64_t> found;
  const auto is_apart = [&](const Patch& patch) {
    const Row& row = rows_[patch.row];
    const uint64_t held = row.detailed | ((row.bytes & patch.bytes) != 0 ? row.cells : 0);
    ForEachBit(patch.cells & held, [&](int cell) {
      const uint64_t shared = BytesOf(patch.row, cell) & patch.bytes;
      if (shared != 0 && !found) found = AddressOf(patch.row, cell) + std::countr_zero(shared);
    });
    return !found;
  };
  AllStripes(tensor, [&](const Stripe& stripe) { return AllPatches(stripe, is_apart); });
  return found;
}

int64_t ByteSet::Find(ByteRange range, bool in_set) const {
  int64_t found = range.end;
  AllPatches({range.begin, range.end - range.begin}, [&](const Patch& patch) {
    for (uint64_t cells = patch.cells; cells != 0; cells &= cells - 1) {
      const int cell = std::countr_zero(cells);
      const uint64_t held = BytesOf(patch.row, cell);
      if (const uint64_t wanted = (in_set ? held : ~held) & patch.bytes; wanted != 0) {
        found = AddressOf(patch.row, cell) + std::countr_zero(wanted);
        return false;
      }
    }
    return true;
  });
  return found;
}

}  // namespace okk::bm1684
