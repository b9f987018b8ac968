#include "device_model/bm1684/execute/sweep.h"

#include <hwy/aligned_allocator.h>

#include <cfloat>
#include <span>

#include "base/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "device_model/bm1684/execute/sweep.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "device_model/bm1684/execute/places-inl.h"

HWY_BEFORE_NAMESPACE();
namespace okk::bm1684::HWY_NAMESPACE {
namespace {

// A block of sums fills half the registers.
constexpr int kBlockRows = 4;
constexpr int kBlockVectors = kFloatLanes == 16 ? 4 : 2;

// The inputs of a few vectors of places, term by term, gathered once for all rows.
struct Panel {
  Places places[kBlockVectors];
  float* inputs;
  bool consecutive_outputs;
};

template <int Rows, int Vectors>
struct Sums {
  Floats at[Rows * Vectors];

  HWY_INLINE void Add(const Sums& other) {
#pragma GCC unroll 16
    for (int i = 0; i < Rows * Vectors; ++i) at[i] = hn::Add(at[i], other.at[i]);
  }
};

template <int Rows, int Vectors>
HWY_INLINE Sums<Rows, Vectors> SumChain(const Product& product, const Panel& panel,
                                        const ProductRow* rows, size_t begin, size_t end) {
  const FloatTag tag;
  Sums<Rows, Vectors> sums;
#pragma GCC unroll 16
  for (int i = 0; i < Rows * Vectors; ++i) sums.at[i] = hn::Set(tag, product.empty_sum);
  for (size_t term = begin; term < end; ++term) {
    const float* factors = product.factor_base + static_cast<int32_t>(product.terms[term].factor);
    const float* inputs = panel.inputs + term * Vectors * kFloatLanes;
#pragma GCC unroll 16
    for (int i = 0; i < Rows * Vectors; ++i) {
      const Floats factor = hn::Set(tag, factors[rows[i / Vectors].factors]);
      const Floats input = hn::Load(tag, inputs + i % Vectors * kFloatLanes);
      sums.at[i] = hn::Add(sums.at[i], hn::Mul(factor, input));
    }
  }
  return sums;
}

template <int Rows, int Vectors>
void MultiplyBlock(const Sweep& sweep, const Product& product, const Panel& panel,
                   const ProductRow* rows) {
  const std::vector<size_t>& ends = product.chain_ends;
  auto sums = SumChain<Rows, Vectors>(product, panel, rows, 0, ends[0]);
  sums.Add(SumChain<Rows, Vectors>(product, panel, rows, ends[0], ends[1]));
  if (ends.size() > 2) {
    auto others = SumChain<Rows, Vectors>(product, panel, rows, ends[1], ends[2]);
    others.Add(SumChain<Rows, Vectors>(product, panel, rows, ends[2], ends[3]));
    sums.Add(others);
  }
  if (!sweep.bias.base && panel.consecutive_outputs) {  // The usual case, kept in registers.
    const FloatTag tag;
    const bool accumulate = product.accumulate;
    float* const base = sweep.output_base;
#pragma GCC unroll 16
    for (int i = 0; i < Rows * Vectors; ++i) {
      float* to = base + (rows[i / Vectors].output + panel.places[i % Vectors].output.first());
      hn::StoreU(accumulate ? hn::Add(sums.at[i], hn::LoadU(tag, to)) : sums.at[i], tag, to);
    }
    return;
  }
  for (int i = 0; i < Rows * Vectors; ++i) {
    const ProductRow& row = rows[i / Vectors];
    const Places& places = panel.places[i % Vectors];
    Floats sum = sums.at[i];
    if (sweep.bias.base) sum = hn::Add(sum, places.bias.Load(sweep.bias.base, row.bias));
    if (product.accumulate) sum = hn::Add(sum, places.output.Load(sweep.output_base, row.output));
    places.output.Store(sum, sweep.output_base, row.output);
  }
}

void GatherInputs(const Sweep& sweep, const Places& places, std::span<const Term> terms,
                  float* inputs, size_t stride) {
  const FloatTag tag;
  // Copies, which the compiler can keep in registers because no store can change them.
  const LaneOffsets offsets = places.input;
  const float* base = sweep.input.base;
  if (places.clear_of_padding) {
    for (size_t i = 0; i < terms.size(); ++i) {
      hn::Store(offsets.Load(base, terms[i].input), tag, inputs + i * stride);
    }
    return;
  }
  for (size_t i = 0; i < terms.size(); ++i) {
    hn::Store(LoadWindows(sweep, places, terms[i].input, terms[i].y, terms[i].x, hn::Zero(tag)),
              tag, inputs + i * stride);
  }
}

template <int Vectors>
void MultiplyPanel(const Sweep& sweep, const Product& product, const Panel& panel, int vectors,
                   std::span<const ProductRow> rows) {
  if constexpr (Vectors > 1) {
    if (vectors < Vectors) return MultiplyPanel<Vectors - 1>(sweep, product, panel, vectors, rows);
  }
  // A few terms at a time, so that the vectors' shared cache lines are still there for the next.
  constexpr size_t kTermsTogether = 32;
  for (size_t first = 0; first < product.terms.size(); first += kTermsTogether) {
    const auto terms = std::span(product.terms)
                           .subspan(first, std::min(kTermsTogether, product.terms.size() - first));
    for (int i = 0; i < Vectors; ++i) {
      GatherInputs(sweep, panel.places[i], terms,
                   panel.inputs + (first * Vectors + i) * kFloatLanes, Vectors * kFloatLanes);
    }
  }
  const ProductRow* row = rows.data();
  const ProductRow* end = row + rows.size();
  for (; end - row >= kBlockRows; row += kBlockRows) {
    MultiplyBlock<kBlockRows, Vectors>(sweep, product, panel, row);
  }
  for (; row != end; ++row) MultiplyBlock<1, Vectors>(sweep, product, panel, row);
}

void MultiplyPanels(const Sweep& sweep, const Product& product, int64_t first, int64_t count,
                    std::span<const ProductRow> rows) {
  const auto inputs =
      hwy::AllocateAligned<float>(product.terms.size() * kBlockVectors * kFloatLanes);
  Panel panel{};
  panel.inputs = inputs.get();
  for (PlaceCursor cursor(sweep, first * kBlockVectors, count * kBlockVectors); !cursor.done();) {
    int vectors = 0;
    panel.consecutive_outputs = true;
    for (; vectors < kBlockVectors && !cursor.done(); ++vectors) {
      cursor.Next(panel.places[vectors]);
      panel.consecutive_outputs &= panel.places[vectors].output.consecutive();
    }
    MultiplyPanel<kBlockVectors>(sweep, product, panel, vectors, rows);
  }
}

// Threads share out the panels, and where those are few and tall, their rows too.
void SweepProductImpl(const Sweep& sweep, const Product& product) {
  constexpr int64_t kPieceProducts = 1 << 20;
  constexpr int64_t kEnoughPanels = 16;
  constexpr int64_t kRowsWorthGathering = 128;
  constexpr int64_t kPanelPlaces = kBlockVectors * kFloatLanes;
  const int64_t panels = CeilDiv(sweep.output.shape.elements(), kPanelPlaces);
  const std::span<const ProductRow> rows = product.rows;
  if (!sweep.any_order) return MultiplyPanels(sweep, product, 0, panels, rows);
  const int64_t height =
      panels < kEnoughPanels ? std::min(kRowsWorthGathering, std::ssize(rows)) : std::ssize(rows);
  // Gathering an input costs about as much as eight rows' products.
  const int64_t grain =
      Grain(kPieceProducts, (height + 8) * kPanelPlaces * std::ssize(product.terms));
  ParallelFor(CeilDiv(std::ssize(rows), height) * panels, grain, [&](int64_t begin, int64_t end) {
    for (int64_t count = 0; begin < end; begin += count) {
      const int64_t row = begin / panels * height;
      count = std::min(end - begin, panels - begin % panels);
      MultiplyPanels(sweep, product, begin % panels, count,
                     rows.subspan(row, std::min(height, std::ssize(rows) - row)));
    }
  });
}

// Whether each row of the windows is long and contiguous, while the windows themselves lie apart.
bool SuitsRuns(const Sweep& sweep, const Places& places) {
  constexpr int kLeastRun = 4;
  return sweep.window.w.size >= kLeastRun && sweep.window.w.dilation == 1 &&
         sweep.input.tensor.strides.w == sizeof(float) && places.clear_of_padding &&
         places.input.gathered();
}

template <Pooling::Kind Kind, bool kByRuns>
HWY_INLINE Floats PoolWindows(const Sweep& sweep, const Places& places) {
  const FloatTag tag;
  const auto& [rows, columns] = sweep.window;
  const ByteStrides& strides = sweep.input.tensor.strides;
  constexpr bool kMaximum = Kind == Pooling::Kind::kMaximum;
  constexpr bool kWeighted = Kind == Pooling::Kind::kWeighted;
  const Floats padding = hn::Set(tag, kMaximum ? -FLT_MAX : 0.0F);
  const Floats average = hn::Set(tag, 1.0F / static_cast<float>(sweep.window.taps()));
  Floats largest = padding;
  Floats sum = hn::Set(tag, EmptySum(sweep.window.taps()));
  Floats other_sum = sum;  // The taps alternate between the two.
  Floats input_run[kFloatLanes];
  Floats weight_run[kFloatLanes];
  Offset tap = 0;
  for (int32_t y = 0; y < rows.size * rows.dilation; y += rows.dilation) {
    for (int32_t x = 0; x < columns.size * columns.dilation; x += columns.dilation, ++tap) {
      const Offset offset = ToOffset(y * strides.h + x * strides.w);
      const int in_run = x % kFloatLanes;
      if (kByRuns && in_run == 0) {
        places.input.LoadRun(sweep.input.base, offset, input_run);
        if (kWeighted) places.weights.LoadRun(sweep.weights.base, tap, weight_run);
      }
      const Floats input =
          kByRuns ? input_run[in_run] : LoadWindows(sweep, places, offset, y, x, padding);
      if constexpr (kMaximum) {
        largest = hn::IfThenElse(hn::Gt(input, largest), input, largest);
      } else {
        const Floats weight = !kWeighted ? average
                              : kByRuns  ? weight_run[in_run]
                                         : places.weights.Load(sweep.weights.base, tap);
        const Floats updated = hn::Add(sum, hn::Mul(input, weight));
        sum = other_sum;
        other_sum = updated;
      }
    }
  }
  if constexpr (!kMaximum) return hn::Add(sum, other_sum);
  // Selecting keeps a denormal's bits, so flush it by hand.
  const Floats sign = hn::And(largest, hn::SignBit(tag));
  return hn::IfThenElse(hn::Eq(largest, hn::Zero(tag)), sign, largest);
}

template <Pooling::Kind Kind>
void PoolVectors(const Sweep& sweep, int64_t begin, int64_t end) {
  Places places{};
  for (PlaceCursor cursor(sweep, begin, end - begin); !cursor.done();) {
    cursor.Next(places);
    Floats result = SuitsRuns(sweep, places) ? PoolWindows<Kind, true>(sweep, places)
                                             : PoolWindows<Kind, false>(sweep, places);
    if (sweep.bias.base) result = hn::Add(result, places.bias.Load(sweep.bias.base, 0));
    places.output.Store(result, sweep.output_base, 0);
  }
}

void SweepPoolingImpl(const Sweep& sweep, Pooling::Kind kind) {
  using enum Pooling::Kind;
  constexpr int64_t kPieceTaps = 1 << 17;
  const auto pool = kind == kWeighted  ? PoolVectors<kWeighted>
                    : kind == kAverage ? PoolVectors<kAverage>
                                       : PoolVectors<kMaximum>;
  const int64_t vectors = CeilDiv(sweep.output.shape.elements(), kFloatLanes);
  ParallelFor(vectors,
              sweep.any_order ? Grain(kPieceTaps, kFloatLanes * sweep.window.taps()) : vectors,
              [&](int64_t begin, int64_t end) { pool(sweep, begin, end); });
}

}  // namespace
}  // namespace okk::bm1684::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace okk::bm1684 {

HWY_EXPORT(SweepProductImpl);
HWY_EXPORT(SweepPoolingImpl);

void SweepProduct(const Sweep& sweep, const Product& product) {
  HWY_DYNAMIC_DISPATCH(SweepProductImpl)(sweep, product);
}

void SweepPooling(const Sweep& sweep, Pooling::Kind kind) {
  HWY_DYNAMIC_DISPATCH(SweepPoolingImpl)(sweep, kind);
}

}  // namespace okk::bm1684
#endif
