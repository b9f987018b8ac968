#include "device_model/bm1684/elementwise/elementwise.h"

#include "base/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "device_model/bm1684/elementwise/elementwise.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "device_model/bm1684/elementwise/functions-inl.h"
#include "device_model/bm1684/elementwise/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace okk::bm1684::HWY_NAMESPACE {
namespace {

template <class Compute>
struct OnFloats {
  Compute compute;

  template <class... Inputs>
  HWY_INLINE Words operator()(Inputs... inputs) const {
    return AsWords(compute(AsFloats(inputs)...));
  }
};

// Fills one tensor from streams.
class Target {
 public:
  Target(const Tensor& tensor, ChipMemory& memory) : stream_(ResultStream(tensor, memory)) {}

  const Stream& stream() const { return stream_; }

  template <class Compute, class... Inputs>
  void SetWords(Compute compute, const Inputs&... inputs) const {
    ComputeTensor(stream_, compute, inputs...);
  }

  template <class Compute, class... Inputs>
  void SetFloats(Compute compute, const Inputs&... inputs) const {
    SetWords(OnFloats<Compute>{compute}, inputs...);
  }

 private:
  Stream stream_;
};

// Only six bits of a count are read, and 32 either way moves nothing.
template <class Tag>
HWY_INLINE Words ShiftWords(Tag tag, Words words, Words counts) {
  const Words six_bits = SignExtend(counts, 6);
  return ShiftEitherWay(tag, words, hn::IfThenZeroElse(six_bits == Splat(-32), six_bits));
}

// Each leaves its last intermediate result in the work tensor, as the chip does.
void PerformExponential(const Elementwise& command, ChipMemory& memory) {
  const Target result(command.destination, memory);
  const Target work(*command.work, memory);
  const Tensor& source = *command.sources[0].tensor;
  const Tensor& overwritten =
      MayOverlap(source, *command.work) ? *command.work : command.destination;
  const Stream input = InputStream(source, overwritten, memory);
  const Exponential exp(command.series_terms);
  if (command.operation == Elementwise::Operation::kExp) {
    work.SetFloats([exp](Floats x) { return exp.FractionSeries(x); }, input);
    result.SetFloats([exp](Floats x, Floats series) { return exp.Finish(x, series); }, input,
                     work.stream());
  } else if (command.operation == Elementwise::Operation::kSigmoid) {
    work.SetFloats([exp](Floats x) { return exp(SplatFloat(0) - x) + SplatFloat(1); }, input);
    result.SetFloats([](Floats sum) { return Reciprocal(sum); }, work.stream());
  } else {
    work.SetFloats(
        [exp](Floats x) {
          const Floats rising = exp(x);
          const Floats falling = Reciprocal(rising);
          return Quotient(falling, rising + falling);
        },
        input);
    result.SetFloats([](Floats share) { return SplatFloat(1) - SplatFloat(2) * share; },
                     work.stream());
  }
}

void PerformUnary(const Elementwise& command, const Target& result, const Stream& input) {
  const Exponential exp(command.series_terms);
  switch (command.operation) {
    using enum Elementwise::Operation;
    case kFloatToInt:
      return result.SetWords([](Words a) { return Truncate(AsFloats(a)); }, input);
    case kInt8ToFloat:
      return result.SetWords([](Words a) { return AsWords(LowByteToFloat(a)); }, input);
    case kUint8ToFloat:
      return result.SetWords(
          [](Words a) { return AsWords(hn::ConvertTo(kFloats, hn::And(a, Splat(0xFF)))); }, input);
    case kReciprocalSquareRoot:
      return result.SetFloats([](Floats a) { return ReciprocalRoot(a); }, input);
    case kSquareRoot:
      return result.SetFloats([](Floats a) { return Reciprocal(ReciprocalRoot(a)); }, input);
    case kLookupExp:
      return result.SetWords([exp](Words a) { return AsWords(exp.OfInteger(a)); }, input);
    case kTaylorExp:
      return result.SetFloats([exp](Floats a) { return exp.Series(a) + SplatFloat(1); }, input);
    default:
      return result.SetWords([](Words a) { return a; }, input);
  }
}

void PerformElementwise(const Elementwise& command, ChipMemory& memory) {
  if (command.work) return PerformExponential(command, memory);
  const Target result(command.destination, memory);
  const auto source = [&](int index) {
    return InputStream(command.sources[index], command.destination, memory);
  };
  const Stream first = source(0), second = source(1);
  const auto floats = [&](auto compute) { result.SetFloats(compute, first, second); };
  const auto words = [&](auto compute) { result.SetWords(compute, first, second); };
  const auto select = [&](auto compute) {
    result.SetFloats(compute, first, second, source(2), source(3));
  };
  switch (command.operation) {
    using enum Elementwise::Operation;
    case kAdd:
      return floats([](Floats a, Floats b) { return a + b; });
    case kSubtract:
      return floats([](Floats a, Floats b) { return a - b; });
    case kMultiply:
      return floats([](Floats a, Floats b) { return a * b; });
    case kMultiplyAdd:
    case kScaleBias:
      return result.SetFloats([](Floats a, Floats b, Floats c) { return c + a * b; }, first, second,
                              command.reads_destination()
                                  ? InputStream(command.destination, command.destination, memory)
                                  : source(2));
    case kDivide:
      return floats([](Floats a, Floats b) { return Quotient(a, b); });
    case kMaximum:
      return floats([](Floats a, Floats b) { return Larger(a, b); });
    case kMinimum:
      return floats([](Floats a, Floats b) { return hn::IfThenElse(a <= b, a, b); });
    case kSelectGreater:
      return select(
          [](Floats a, Floats b, Floats c, Floats d) { return hn::IfThenElse(a > b, c, d); });
    case kSelectSameBits:
      return select([](Floats a, Floats b, Floats c, Floats d) {
        return hn::IfThenElse(hn::RebindMask(kFloats, AsWords(a) == AsWords(b)), c, d);
      });
    case kAnd:
      return words([](Words a, Words b) { return hn::And(a, b); });
    case kOr:
      return words([](Words a, Words b) { return hn::Or(a, b); });
    case kXor:
      return words([](Words a, Words b) { return hn::Xor(a, b); });
    case kArithmeticShift:
      return words([](Words a, Words b) { return ShiftWords(kWords, a, b); });
    case kLogicalShift:
      return words([](Words a, Words b) { return ShiftWords(kUnsignedWords, a, b); });
    default:
      return PerformUnary(command, result, first);
  }
}

}  // namespace
}  // namespace okk::bm1684::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace okk::bm1684 {

HWY_EXPORT(PerformElementwise);

void Perform(const Elementwise& command, ChipMemory& memory) {
  HWY_DYNAMIC_DISPATCH(PerformElementwise)(command, memory);
}

}  // namespace okk::bm1684
#endif
