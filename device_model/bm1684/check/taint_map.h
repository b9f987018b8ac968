// Which bytes of one memory space are tainted: never written, or made from bytes that were not.
// Which of the two is known for each byte. Where its taint came from is kept for each word, and
// takes memory only where a command has produced tainted results.

#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/pages.h"
#include "device_model/bm1684/check/byte_set.h"
#include "device_model/bm1684/check/history.h"

namespace okk::bm1684 {

// A step's read of memory that nothing had written, from some address on. All zeros is no origin.
class Origin {
 public:
  Origin() = default;
  Origin(StepId reader, Space space, int64_t address)
      : code_(~(uint64_t{reader} << 36 | static_cast<uint64_t>(space) << 34 | address)) {}

  explicit operator bool() const { return code_ != 0; }
  StepId reader() const { return ~code_ >> 36; }
  Space space() const { return static_cast<Space>(~code_ >> 34 & 3); }
  int64_t address() const { return static_cast<int64_t>(~code_ % (uint64_t{1} << 34)); }

  void KeepEarlier(Origin other) { code_ = std::max(code_, other.code_); }
  friend bool operator==(const Origin&, const Origin&) = default;

 private:
  uint64_t code_ = 0;
};

// One origin for each word of the first bytes of a space.
class OriginArray {
 public:
  explicit OriginArray(int64_t bytes)
      : pages_(CeilDiv(bytes, kWordBytes) * sizeof(Origin), Pages::Use::kSparse) {}

  // Those of the words that hold the bytes.
  std::span<Origin> Of(const ByteRange& bytes) const {
    Origin* origins = pages_.As<Origin>().data();
    return {origins + bytes.begin / kWordBytes, origins + CeilDiv(bytes.end, kWordBytes)};
  }

  static constexpr int64_t kWordBytes = 4;

 private:
  Pages pages_;
};

class TaintMap {
 public:
  // The tracked bytes start out tainted. The others are never tainted.
  TaintMap(Space space, const ByteRange& tracked)
      : space_(space),
        tracked_(tracked),
        clean_(space, tracked.end),
        has_origin_(space, tracked.end),
        origins_(tracked.end) {}

  ByteRange Tracked(const ByteRange& range) const {
    return {std::max(range.begin, tracked_.begin), std::min(range.end, tracked_.end)};
  }

  // These two may also err towards tainted for bytes that are not tracked.
  bool IsClean(const Tensor& tensor) const { return Ignores(tensor) || clean_.Contains(tensor); }
  uint64_t TaintedNpus(const Stripe& stripe) const { return clean_.IncompleteNpus(stripe); }

  void Clean(const Tensor& tensor) { clean_.Insert(tensor); }
  void Clean(const Stripe& stripe) { clean_.Insert(stripe); }
  // Throws `limit_exceeded` once the origins would take too much of the host's memory.
  void Taint(ByteRange bytes, Origin origin);

  // Calls visit(bytes, origin), in order, for the tainted parts of a range that `reader` reads.
  // What was never written has its origin in this very read.
  template <class Visit>
  void ForEachTaint(const ByteRange& range, StepId reader, Visit visit) const {
    clean_.ForEachRun(Tracked(range), false, [&](ByteRange rest) {
      while (rest.begin < rest.end) {
        const auto [bytes, origin] = FirstPart(rest);
        visit(bytes, origin ? origin : Origin(reader, space_, bytes.begin));
        rest.begin = bytes.end;
      }
    });
  }

  // Visits the runs of clean bytes, and then those to which something tainted was stored.
  template <class Visit>
  void ForEachStored(const ByteRange& range, bool tainted_too, Visit visit) const {
    clean_.ForEachRun(Tracked(range), true, visit);
    if (tainted_too) has_origin_.ForEachRun(Tracked(range), true, visit);
  }

 private:
  friend class PendingTaint;

  bool Ignores(const Tensor& tensor) const {
    return space_ == Space::kGlobal && !tensor.Extent().Overlaps(tracked_);
  }

  // The longest start of the tainted bytes that has one origin, or none.
  std::pair<ByteRange, Origin> FirstPart(ByteRange tainted) const;

  // Returns the origins, which the caller sets.
  std::span<Origin> MarkTainted(const ByteRange& bytes);

  Space space_;
  ByteRange tracked_;
  ByteSet clean_;
  ByteSet has_origin_;
  OriginArray origins_;
  std::vector<bool> has_page_;  // For each page of origins that Taint has touched.
  int64_t pages_ = 0;
};

// Taint on its way to the results of a BDC command, which reads everything before it writes. Of
// several origins, a word keeps the earliest.
class PendingTaint {
 public:
  void Add(ByteRange bytes, Origin origin);
  void MoveTo(TaintMap& local);

 private:
  ByteSet bytes_{Space::kLocal, kLocalBytes};
  OriginArray origins_{kLocalBytes};
};

}  // namespace okk::bm1684
