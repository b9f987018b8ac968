// The places of a sweep as vector lanes. Highway includes this once for each instruction set.

#if defined(OKK_BM1684_PLACES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef OKK_BM1684_PLACES_INL_H
#undef OKK_BM1684_PLACES_INL_H
#else
#define OKK_BM1684_PLACES_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>

#include "device_model/bm1684/execute/sweep.h"

HWY_BEFORE_NAMESPACE();
namespace okk::bm1684::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::ScalableTag<float>;
using IndexTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Indices = hn::Vec<IndexTag>;

constexpr int kFloatLanes = hn::MaxLanes(FloatTag());

HWY_INLINE Indices Progression(Offset first, Offset step) {
  const IndexTag tag;
  return hn::Add(hn::Set(tag, static_cast<int32_t>(first)),
                 hn::Mul(hn::Iota(tag, 0), hn::Set(tag, static_cast<int32_t>(step))));
}

// The offsets of one tensor's elements, a place to a lane.
class LaneOffsets {
 public:
  LaneOffsets() = default;
  LaneOffsets(Offset first, Offset step)
      : offsets_(Progression(first, step)), first_(first), step_(step) {}
  explicit LaneOffsets(Indices offsets) : offsets_(offsets), first_(hn::GetLane(offsets)) {
    step_ = 0;
    while (step_ < kGathered &&
           !hn::AllTrue(IndexTag(), hn::Eq(offsets, Progression(first_, step_)))) {
      ++step_;
    }
  }

  Offset first() const { return first_; }
  bool consecutive() const { return step_ == 1; }
  bool gathered() const { return step_ >= kGathered; }

  // At least one lane is wanted. The others hold anything.
  HWY_INLINE Floats Load(const float* base, Offset shift,
                         hn::Mask<IndexTag> wanted = hn::FirstN(IndexTag(), kFloatLanes)) const {
    const FloatTag tag;
    if (step_ == 1) return hn::LoadU(tag, base + First(shift));
    if (step_ == 0) return hn::Set(tag, base[First(shift)]);
#if HWY_TARGET != HWY_SCALAR
    if (step_ == 2) {
      const float* start = base + First(shift);
      return hn::ConcatEven(tag, hn::LoadU(tag, start + kFloatLanes), hn::LoadU(tag, start));
    }
#endif
    return hn::GatherIndex(tag, base, hn::IfThenElseZero(wanted, All(shift)));
  }

  // The same for `shift`, `shift + 1` and so on. A transposition is far quicker than the gathers.
  void LoadRun(const float* base, Offset shift, Floats (&run)[kFloatLanes]) const {
    const FloatTag tag;
    int32_t starts[kFloatLanes];
    hn::StoreU(All(shift), IndexTag(), starts);
    Floats rows[kFloatLanes];
#pragma GCC unroll 16
    for (int i = 0; i < kFloatLanes; ++i) rows[i] = hn::LoadU(tag, base + starts[i]);
#if HWY_TARGET != HWY_SCALAR
#pragma GCC unroll 4
    for (int done = 1; done < kFloatLanes; done *= 2) {
      Floats dealt[kFloatLanes];
#pragma GCC unroll 8
      for (int i = 0; i < kFloatLanes / 2; ++i) {
        dealt[i] = hn::ConcatEven(tag, rows[2 * i + 1], rows[2 * i]);
        dealt[i + kFloatLanes / 2] = hn::ConcatOdd(tag, rows[2 * i + 1], rows[2 * i]);
      }
#pragma GCC unroll 16
      for (int i = 0; i < kFloatLanes; ++i) rows[i] = dealt[i];
    }
#endif
#pragma GCC unroll 16
    for (int i = 0; i < kFloatLanes; ++i) run[i] = rows[i];
  }

  HWY_INLINE void Store(Floats values, float* base, Offset shift) const {
    if (step_ == 1) return hn::StoreU(values, FloatTag(), base + First(shift));
    hn::ScatterIndex(values, FloatTag(), base, All(shift));
  }

 private:
  static constexpr Offset kGathered = 3;  // Smaller steps have quicker loads than a gather.

  HWY_INLINE int32_t First(Offset shift) const { return static_cast<int32_t>(first_ + shift); }
  HWY_INLINE Indices All(Offset shift) const {
    return hn::Add(offsets_, hn::Set(IndexTag(), static_cast<int32_t>(shift)));
  }

  Indices offsets_;
  Offset first_;
  Offset step_;  // From lane to lane, or kGathered if there is none.
};

// One vector of places. Lanes past the last place repeat it, so nothing needs a mask.
struct Places {
  LaneOffsets output, input, weights, bias;
  Indices y, x;  // Of the window's corner on the image.
  bool clear_of_padding;
};

HWY_INLINE hn::Mask<IndexTag> OnImage(Indices corners, int32_t shift, int32_t size) {
  const IndexTag tag;
  return hn::And(hn::Gt(corners, hn::Set(tag, -1 - shift)),
                 hn::Lt(corners, hn::Set(tag, size - shift)));
}

// The element of each window that lies `offset` from its corner, or (y, x) on the image.
HWY_INLINE Floats LoadWindows(const Sweep& sweep, const Places& places, Offset offset, int32_t y,
                              int32_t x, Floats padding) {
  if (places.clear_of_padding) return places.input.Load(sweep.input.base, offset);
  const Dim4& image = sweep.input.tensor.shape;
  const auto inside = hn::And(OnImage(places.y, y, image.h), OnImage(places.x, x, image.w));
  if (hn::AllFalse(IndexTag(), inside)) return padding;
  return hn::IfThenElse(hn::RebindMask(FloatTag(), inside),
                        places.input.Load(sweep.input.base, offset, inside), padding);
}

// Walks the places in the order of the output's elements.
class PlaceCursor {
 public:
  // It starts at the vector `first`, and is done after `count` of them or at the end.
  PlaceCursor(const Sweep& sweep, int64_t first, int64_t count)
      : sweep_(sweep),
        padded_(Padded(sweep.window.h, sweep.output.shape.h, sweep.input.tensor.shape.h) ||
                Padded(sweep.window.w, sweep.output.shape.w, sweep.input.tensor.shape.w)),
        vectors_left_(count) {
    const Dim4& shape = sweep.output.shape;
    if (const int64_t place = first * kFloatLanes; place > 0) {
      w_ = static_cast<int32_t>(place % shape.w);
      h_ = static_cast<int32_t>(place / shape.w % shape.h);
      c_ = static_cast<int32_t>(place / shape.w / shape.h % shape.c);
      n_ = static_cast<int32_t>(place / shape.w / shape.h / shape.c);
    }
    StartRow();
  }

  bool done() const { return vectors_left_ == 0 || n_ == sweep_.output.shape.n; }

  HWY_INLINE void Next(Places& places) {
    if (sweep_.output.shape.w - w_ >= kFloatLanes) {
      TakeFromRow(places);
    } else {
      TakeAcrossRows(places);
    }
    --vectors_left_;
    const Dim4& image = sweep_.input.tensor.shape;
    places.clear_of_padding = !padded_ || (Clear(places.y, sweep_.window.h, image.h) &&
                                           Clear(places.x, sweep_.window.w, image.w));
  }

 private:
  enum Coordinate { kOutput, kInput, kWeights, kBias, kY, kX, kCoordinates };

  HWY_INLINE void TakeFromRow(Places& places) {
    const auto first = [this](Coordinate i) { return starts_[i] + w_ * steps_[i]; };
    places.output = {first(kOutput), steps_[kOutput]};
    places.input = {first(kInput), steps_[kInput]};
    if (sweep_.weights.base) places.weights = {first(kWeights), steps_[kWeights]};
    if (sweep_.bias.base) places.bias = {first(kBias), steps_[kBias]};
    if (padded_) {
      places.y = Progression(first(kY), 0);
      places.x = Progression(first(kX), steps_[kX]);
    }
    Advance(kFloatLanes);
  }

  void TakeAcrossRows(Places& places) {
    const IndexTag tag;
    const int32_t width = sweep_.output.shape.w;
    Indices lanes[kCoordinates];
    for (Indices& coordinate : lanes) coordinate = hn::Zero(tag);
    for (int filled = 0; filled < kFloatLanes && !done();) {
      const Indices columns = hn::Min(hn::Iota(tag, w_ - filled), hn::Set(tag, width - 1));
      const auto earlier = hn::FirstN(tag, filled);
      for (int i = 0; i < kCoordinates; ++i) {
        const Indices row =
            hn::Add(hn::Set(tag, static_cast<int32_t>(starts_[i])),
                    hn::Mul(columns, hn::Set(tag, static_cast<int32_t>(steps_[i]))));
        lanes[i] = hn::IfThenElse(earlier, lanes[i], row);
      }
      const int count = std::min(kFloatLanes - filled, width - w_);
      filled += count;
      Advance(count);
    }
    places.output = LaneOffsets(lanes[kOutput]);
    places.input = LaneOffsets(lanes[kInput]);
    if (sweep_.weights.base) places.weights = LaneOffsets(lanes[kWeights]);
    if (sweep_.bias.base) places.bias = LaneOffsets(lanes[kBias]);
    places.y = lanes[kY];
    places.x = lanes[kX];
  }

  static bool Padded(const WindowAxis& axis, int32_t places, int32_t size) {
    return axis.padding > 0 || (places - 1) * axis.stride + (axis.size - 1) * axis.dilation >= size;
  }

  static bool Clear(Indices corners, const WindowAxis& axis, int32_t size) {
    return hn::AllTrue(IndexTag(), OnImage(corners, 0, size - (axis.size - 1) * axis.dilation));
  }

  void Advance(int count) {
    const Dim4& shape = sweep_.output.shape;
    w_ += count;
    if (w_ < shape.w) return;
    w_ = 0;
    if (++h_ == shape.h) {
      h_ = 0;
      if (++c_ == shape.c) c_ = 0, ++n_;
    }
    StartRow();
  }

  void StartRow() {
    const auto& [rows, columns] = sweep_.window;
    const int32_t y = h_ * rows.stride - rows.padding;
    Track(kOutput, sweep_.output, h_, 0, 1);
    Track(kInput, sweep_.input.tensor, y, -columns.padding, columns.stride);
    if (sweep_.weights.base) Track(kWeights, sweep_.weights.tensor, h_, 0, 1);
    if (sweep_.bias.base) Track(kBias, sweep_.bias.tensor, h_, 0, 1);
    starts_[kY] = y;
    starts_[kX] = -columns.padding;
    steps_[kX] = columns.stride;
  }

  void Track(Coordinate coordinate, const Tensor& tensor, int32_t h, int32_t w, int32_t step) {
    starts_[coordinate] = ToOffset(tensor.Address(n_, c_, h, w));
    steps_[coordinate] = ToOffset(tensor.strides.w * step);
  }

  const Sweep& sweep_;
  const bool padded_;  // Whether any window reaches off the image.
  int64_t vectors_left_;
  int32_t n_ = 0, c_ = 0, h_ = 0, w_ = 0;
  Offset starts_[kCoordinates] = {};  // At the start of the current row.
  Offset steps_[kCoordinates] = {};
};

}  // namespace okk::bm1684::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
