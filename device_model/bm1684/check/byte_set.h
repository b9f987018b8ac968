// An exact set of bytes of one memory space, built so that a tensor costs far less to look up than
// to move.
//
// Memory is cut into cells of 64 bytes, and 64 cells make a row: the same offsets of all NPUs in
// local memory, and 4 KiB elsewhere. What a tensor covers of a row is nearly always the same bytes
// of several cells. Such a patch is two bit masks, and each row holds one. Only what does not fit
// that patch is kept cell by cell.

#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/pages.h"
#include "device_model/bm1684/check/stripes.h"

namespace okk::bm1684 {

// Calls visit(index) for each bit that is set.
template <class Visit>
void ForEachBit(uint64_t bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

// Holds the first `size` bytes of its space. Those after them, which an overflowing tensor may
// have, are ignored.
class ByteSet {
 public:
  ByteSet(Space space, int64_t size);

  void Insert(const Tensor& tensor);
  void Insert(const Stripe& stripe);
  void Erase(const Stripe& stripe);
  void Clear();  // Takes time for the rows that were used only.

  bool Contains(const Tensor& tensor) const;

  // Bit i is set if the stripe's i-th NPU has a byte that is not in the set.
  uint64_t IncompleteNpus(const Stripe& stripe) const;

  // The address of some byte of the tensor that is in the set.
  std::optional<int64_t> FindShared(const Tensor& tensor) const;

  // The first address of `range` that is in the set, or that is not. Without one, range.end.
  int64_t Find(ByteRange range, bool in_set) const;

  // Visits in order the longest parts of `range` that are in the set, or that are not.
  template <class Visit>
  void ForEachRun(ByteRange range, bool in_set, Visit visit) const {
    while ((range.begin = Find(range, in_set)) < range.end) {
      const int64_t end = Find(range, !in_set);
      visit(ByteRange{range.begin, end});
      range.begin = end;
    }
  }

  // The set's contents in no particular order, cut at the ends of cells.
  template <class Visit>
  void ForEachRange(Visit visit) const {
    for (const int64_t row : used_rows_) {
      ForEachBit(rows_[row].cells | rows_[row].detailed, [&](int cell) {
        const int64_t start = AddressOf(row, cell);
        for (uint64_t bytes = BytesOf(row, cell); bytes != 0;) {
          const int begin = std::countr_zero(bytes);
          visit(ByteRange{start + begin, start + begin + std::countr_one(bytes >> begin)});
          bytes &= bytes + (uint64_t{1} << begin);
        }
      });
    }
  }

 private:
  struct Patch {
    int64_t row;
    uint64_t cells;
    uint64_t bytes;  // Of each of those cells.
  };

  struct Row {
    uint64_t cells;  // With `bytes`, the row's patch.
    uint64_t bytes;
    uint64_t detailed;  // The cells that also have bytes in details_.
    bool used;
  };

  template <class Visit>
  bool AllPatches(const Stripe& stripe, Visit visit) const;

  void Add(const Patch& patch);
  void AddDetails(const Patch& patch);
  uint64_t IncompleteCells(const Patch& patch) const;
  uint64_t BytesOf(int64_t row, int cell) const;
  int64_t AddressOf(int64_t row, int cell) const;

  bool local_;
  int64_t size_;
  Pages pages_;
  Row* rows_;
  uint64_t* details_;
  std::vector<int64_t> used_rows_;
};

}  // namespace okk::bm1684
