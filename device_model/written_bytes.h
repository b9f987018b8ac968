// Which bytes of a buffer have been given a value. Nearly every buffer is written whole or not at
// all, and only one that is in between takes memory: a bit for each byte.

#pragma once

#include <cstdint>
#include <vector>

namespace okk {

struct ByteRange {
  int64_t begin = 0;
  int64_t end = 0;

  bool Overlaps(const ByteRange& other) const { return begin < other.end && other.begin < end; }
};

// Ranges count from the start of the buffer, and lie within it.
class WrittenBytes {
 public:
  WrittenBytes() = default;
  explicit WrittenBytes(int64_t size) : size_(size) {}

  bool all() const { return count_ == size_; }
  int64_t count() const { return count_; }
  bool none() const { return count_ == 0; }
  bool Contains(const ByteRange& range) const { return Find(range, false) == range.end; }

  void Add(const ByteRange& range);

  // Visits in order the longest runs of written bytes.
  template <class Visit>
  void ForEachRun(Visit visit) const {
    for (int64_t begin = 0; (begin = Find({begin, size_}, true)) < size_;) {
      const int64_t end = Find({begin, size_}, false);
      visit(ByteRange{begin, end});
      begin = end;
    }
  }

 private:
  // The first byte of the range that is written, or that is not. Without one, range.end.
  int64_t Find(const ByteRange& range, bool written) const;

  int64_t size_ = 0;
  int64_t count_ = 0;
  std::vector<uint64_t> bits_;  // Empty if all() or none().
};

}  // namespace okk
