#include <algorithm>
#include <functional>

#include "device_model/bm1684/elementwise/call_test_fixture.h"

namespace okk::bm1684 {
namespace {

// a, b and the old destination.
using Exact = std::function<int64_t(int64_t, int64_t, int64_t)>;

struct Integers {
  TestOperand words;
  int bits;
  bool is_signed;

  int lowest() const { return is_signed ? -(1 << (bits - 1)) : 0; }
  int highest() const { return lowest() + (1 << bits) - 1; }
  int64_t Rounded(int64_t exact, int shift) const {
    return std::clamp<int64_t>((exact + (int64_t{1} << shift >> 1)) >> shift, lowest(), highest());
  }
};

int64_t ShiftHalfWord(int64_t value, int64_t count_bits, int64_t /*old*/) {
  const int count = std::clamp<int>(static_cast<int8_t>(count_bits), -16, 16);
  return count > 0 ? value << count : value >> -count;
}

class FixedPointTest : public CallTest {
 protected:
  using Elements = std::function<int64_t(int, int, int, int)>;

  FixedPointTest() {
    chip_.Refill([](std::mt19937& random) -> uint32_t {
      constexpr uint32_t kEdges[] = {0xFFFFFFFF, 0x80007FFF, 0x807F80FF, 0x0003FFFC, 0xFFF00010};
      return random() % 3 ? random() : kEdges[random() % std::size(kEdges)];
    });
  }

  // Each `place` is apart from the others. Results are aligned, so that no two elements coincide.
  Integers Packed(int place, const Dim4& shape, int bits, bool is_signed, bool written = false) {
    const Dim4 words{(shape.n * bits + 31) / 32, shape.c, shape.h, shape.w};
    return {At(128 + place * 2 * kKiB + 4 * chip_.Random(0, 8), words,
               written ? std::nullopt : RandomStrides(words, true)),
            bits, is_signed};
  }

  Elements Of(const Integers& from) const {
    return [=, this](int n, int c, int h, int w) -> int64_t {
      const uint32_t word = Word(from.words.tensor, n * from.bits / 32, c, h, w);
      const int value = static_cast<int>((word >> n * from.bits % 32) % (1 << from.bits));
      return value > from.highest() ? value - (1 << from.bits) : value;
    };
  }

  // Fields past the last n keep their contents.
  void ExpectPacked(const Integers& to, int batch, const Elements& element) {
    ForEachElement(to.words.tensor.shape, [&](int m, int c, int h, int w) {
      uint32_t word = 0;
      for (int bit = 0, n = m * 32 / to.bits; bit < 32; bit += to.bits, ++n) {
        const auto value = static_cast<uint32_t>((n < batch ? element : Of(to))(n, c, h, w));
        word |= value % (1 << to.bits) << bit;
      }
      ExpectWord(to.words.tensor, m, c, h, w, word);
    });
  }

  // `type` is an op_type_t. `constant` says which operand is one: 0 or 1, or -1 for neither.
  void Check(const std::string& call, int type, int constant, const Exact& exact,
             const std::vector<TestArgument>& last_arguments, std::optional<int> right_shift) {
    const Dim4 shape = RandomShape(5);
    const int bits = type & 1 ? 8 : 16;
    const Integers to = Packed(0, shape, type & 8 ? 8 : 16, type & 16, true);
    Integers sources[] = {Packed(2, shape, bits, type & 2), Packed(4, shape, bits, type & 4)};
    if (bits == to.bits && chip_.Random(0, 2) == 0) sources[0].words = to.words;
    Elements elements[] = {Of(sources[0]), Of(sources[1])};
    const TestOperand& first = sources[constant == 0].words;
    std::vector<TestArgument> arguments{to.words.address,         first.address,
                                        sources[1].words.address, shape,
                                        to.words.strides,         first.strides};
    if (constant < 0) {
      arguments.emplace_back(sources[1].words.strides);
    } else {
      const Integers& range = sources[constant];
      const bool is_count = constant == 1 && !right_shift;
      const int value =
          is_count ? chip_.Random(-16, 16) : chip_.Random(range.lowest(), range.highest());
      arguments[2] = value;
      elements[constant] = [=](int, int, int, int) { return value; };
    }
    arguments.insert(arguments.end(), last_arguments.begin(), last_arguments.end());
    ExpectPacked(to, shape.n, [&](int n, int c, int h, int w) {
      const int64_t value =
          exact(elements[0](n, c, h, w), elements[1](n, c, h, w), Of(to)(n, c, h, w));
      return right_shift ? to.Rounded(value, *right_shift) : value;
    });
    ASSERT_TRUE(Gives("fixed_point_packed_" + call, arguments)) << ", op_type " << type;
  }

  int RandomShift() { return chip_.Random(0, 3) ? chip_.Random(0, 9) : chip_.Random(0, 31); }

  void CheckArithmetic(const std::string& call, const std::vector<int>& types, const Exact& exact) {
    for (const int type : types) {
      const int shift = RandomShift();
      Check(call, type, -1, exact, {type, shift}, shift);
      Check(call + "_C", type, 1, exact, {type, shift}, shift);
      if (call == "sub") Check("C_sub", type, 0, exact, {type, shift}, shift);
    }
  }
};

TEST_P(FixedPointTest, Arithmetic) {
  CheckArithmetic("add", {0, 1, 8, 9, 18, 19, 20, 21, 22, 23, 26, 27, 28, 29, 30, 31},
                  [](int64_t a, int64_t b, int64_t) { return a + b; });
  CheckArithmetic("sub", {16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31},
                  [](int64_t a, int64_t b, int64_t) { return a - b; });
  CheckArithmetic("mul", {1, 9, 19, 21, 23, 27, 29, 31},
                  [](int64_t a, int64_t b, int64_t) { return a * b; });
  for (const int constant : {-1, 1}) {
    const std::string suffix = constant < 0 ? "" : "_C";
    for (const int type : {0, 9, 22, 31}) {
      Check(
          "max" + suffix, type, constant,
          [](int64_t a, int64_t b, int64_t) { return std::max(a, b); }, {type}, 0);
      Check(
          "min" + suffix, type, constant,
          [](int64_t a, int64_t b, int64_t) { return std::min(a, b); }, {type}, 0);
    }
    for (const int type : {1, 19, 21, 23}) {
      for (const auto& shifts : {std::pair{0, 0}, {3, 5}, {14, 15}, {14, 31}}) {
        Check(
            "mac" + suffix, type, constant,
            [&](int64_t a, int64_t b, int64_t old) { return (old << shifts.first) + a * b; },
            {type != 1, type, shifts.first, shifts.second}, shifts.second);
      }
    }
  }
}

TEST_P(FixedPointTest, Shifts) {
  for (int trial = 0; trial < kTrials; ++trial) {
    const std::string name = trial % 2 ? "arithmetic_shift" : "logical_shift";
    const int type = trial % 2 ? 22 : 4;
    Check("16bit_" + name, type, -1, ShiftHalfWord, {}, {});
    Check("16bit_" + name + "_C", type, 1, ShiftHalfWord, {}, {});
    Check("16bit_C_" + name, type, 0, ShiftHalfWord, {}, {});
  }
}

TEST_P(FixedPointTest, SplitProducts) {
  for (int trial = 0; trial < kTrials; ++trial) {
    const Dim4 shape = RandomShape(4);
    const int type = std::array{0, 6, 7}[trial % 3], shift = RandomShift();
    const Integers to = Packed(0, shape, 16, type & 4, true), high = Packed(1, shape, 8, type & 1),
                   low = Packed(2, shape, 8, false), factor = Packed(3, shape, 8, type & 2);
    ExpectPacked(to, shape.n, [&](auto... at) {
      return to.Rounded((Of(high)(at...) * 256 + Of(low)(at...)) * Of(factor)(at...), shift);
    });
    ASSERT_TRUE(Gives("fixed_point_packed_16bit_mul_8bit",
                      {to.words.address, high.words.address, low.words.address,
                       factor.words.address, shape, to.words.strides, high.words.strides,
                       low.words.strides, factor.words.strides, type, shift}));
  }
}

TEST_P(FixedPointTest, Splitting) {
  const auto null = std::nullopt;
  for (int trial = 0; trial < kTrials; ++trial) {
    const Dim4 shape = RandomShape(4);
    const Integers to = Packed(0, shape, 16, true, true), work = Packed(1, shape, 16, false, true),
                   high = Packed(2, shape, 8, true, true), low = Packed(3, shape, 8, false, true),
                   factor = Packed(4, shape, 8, false), from = Packed(5, shape, 16, true);
    const auto expect_high = [&] {
      ExpectPacked(high, shape.n, [&](auto... at) { return Of(from)(at...) >> 8; });
    };
    const auto expect_low = [&] {
      ExpectPacked(low, shape.n, Of(from));
      ExpectPacked(work, shape.n + 1, [&](auto... at) { return Of(from)(at...) & 0xFF; });
    };
    expect_high();
    ASSERT_TRUE(Gives("fixed_point_packed_16bit_split_high_8bit",
                      {high.words.address, from.words.address, shape, null, from.words.strides}));
    expect_low();
    ASSERT_TRUE(Gives("fixed_point_packed_16bit_split_low_8bit",
                      {low.words.address, from.words.address, work.words.address, shape, null,
                       from.words.strides, null}));
    expect_high();
    expect_low();
    ExpectPacked(to, shape.n, [&](auto... at) {
      return to.Rounded(Of(from)(at...) * Of(factor)(at...), trial);
    });
    ASSERT_TRUE(Gives("fixed_point_packed_s16_mul_u8_to_s16",
                      {to.words.address, from.words.address, factor.words.address,
                       work.words.address, high.words.address, low.words.address, shape, null,
                       from.words.strides, factor.words.strides, null, null, null, trial}));
  }
}

TEST_P(FixedPointTest, CastsFromBytes) {
  for (int trial = 0; trial < 2 * kTrials; ++trial) {
    const bool is_signed = trial & 1, aligned = trial & 2, packed = trial & 4;
    const Dim4 shape = RandomShape(6);
    const Dim4 words = packed ? Dim4{(shape.n + 3) / 4, shape.c, shape.h, shape.w}
                              : Dim4{shape.n, shape.c, 1, (shape.h * shape.w + 3) / 4};
    const int64_t npu_start = chip_.Random(0, kNpus - 1) * kNpuBytes;
    const auto tensor = [&](int64_t offset, const Dim4& size) {
      return aligned ? LocalTensor(npu_start + offset, size)
                     : CompactTensor(npu_start + offset, size);
    };
    const Tensor from = tensor(4, words), work = tensor(4 * kKiB, words),
                 to = tensor(8 * kKiB, shape);
    ForEachElement(shape, [&](int n, int c, int h, int w) {
      const int pixel = h * shape.w + w;
      const uint8_t byte = packed ? Word(from, n / 4, c, h, w) >> n % 4 * 8
                                  : Word(from, n, c, 0, pixel / 4) >> pixel % 4 * 8;
      chip_.Expect(to, n, c, h, w, is_signed && byte > 127 ? byte - 256 : byte);
    });
    ForEachElement(words, [&](int n, int c, int h, int w) { ExpectWord(work, n, c, h, w, ~0U); });
    ASSERT_TRUE(Gives(packed ? "4N_int8_to_fp32" : "int8_to_fp32",
                      {to.address, from.address, work.address, shape, is_signed, aligned}));
  }
}

INSTANTIATE_TEST_SUITE_P(Targets, FixedPointTest,
                         testing::ValuesIn(hwy::SupportedAndGeneratedTargets()));

}  // namespace
}  // namespace okk::bm1684
