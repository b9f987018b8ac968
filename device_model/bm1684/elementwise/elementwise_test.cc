#include <functional>

#include "device_model/bm1684/elementwise/call_test_fixture.h"
#include "device_model/bm1684/elementwise/scalar_reference.h"

namespace okk::bm1684 {
namespace {

using scalar::Real;
using Binary = std::function<Real(Real, Real)>;

// Mostly floats below 16, among few enough others that comparisons meet equal values.
uint32_t RandomFloatBits(std::mt19937& random) {
  constexpr uint32_t kEdges[] = {0, 0x80000000, 5, 0x80000007, 0x3F800000, 0xC0000000};
  if (random() % 4 == 0) return kEdges[random() % std::size(kEdges)];
  const uint32_t exponent = 120 + random() % 11;
  return (random() & 0x807FFFFF) | exponent << 23;
}

Binary Swapped(const Binary& function) {
  return [=](Real a, Real b) { return function(b, a); };
}

Binary OnBits(const std::function<uint32_t(uint32_t, uint32_t)>& function) {
  return [=](Real a, Real b) { return Real::FromBits(function(a.bits(), b.bits())); };
}

template <class Integer>
uint32_t ShiftBySixBits(uint32_t word, uint32_t count_bits) {
  const int count = static_cast<int>(count_bits % 32) - static_cast<int>(count_bits & 32);
  return count >= 0 ? word << count : static_cast<Integer>(word) >> (-count % 32);
}

Real Maximum(Real a, Real b) { return (*a > *b ? a : b).Flushed(); }

class ElementwiseTest : public CallTest {
 protected:
  using Sources = std::vector<std::function<Real(int, int, int, int)>>;

  ElementwiseTest() { chip_.Refill(RandomFloatBits); }

  Sources::value_type Of(const Tensor& tensor) {
    return [=, this](int n, int c, int h, int w) { return Real{chip_.Before(tensor, n, c, h, w)}; };
  }

  static Sources::value_type Always(Real value) {
    return [=](int, int, int, int) { return value; };
  }

  void ExpectEach(const Tensor& result, const Sources& sources,
                  const std::function<Real(const Real*)>& function) {
    ForEachElement(result.shape, [&](int n, int c, int h, int w) {
      Real inputs[4];
      for (size_t i = 0; i < sources.size(); ++i) inputs[i] = sources[i](n, c, h, w);
      chip_.Expect(result, n, c, h, w, function(inputs).value);
    });
  }

  bool has_strides_ = false;  // In the trial that Check is making.

  // `form` lists the call's arguments between dst_addr and shape: T is a tensor, K one value for
  // each channel, C a constant, and S a constant from -32 to 32. The old destination follows them.
  void Check(const std::string& call, std::string_view form,
             const std::function<Real(const Real*)>& function) {
    for (int trial = 0; trial < kTrials; ++trial) {
      const Dim4 shape = RandomShape();
      const TestOperand to = Strided(shape, true);
      std::vector<TestArgument> arguments{to.address}, strides{shape, to.strides};
      Sources sources;
      has_strides_ = to.strides.has_value();
      for (const char kind : form) {
        if (kind == 'T') {
          const TestOperand from = chip_.Random(0, 3) == 0 ? to : Strided(shape);
          arguments.emplace_back(from.address);
          strides.emplace_back(from.strides);
          has_strides_ |= from.strides.has_value();
          sources.push_back(Of(from.tensor));
        } else if (kind == 'K') {
          const Tensor values = CompactTensor(chip_.RandomAddress(4), {1, shape.c, 1, 1});
          arguments.emplace_back(values.address);
          sources.push_back([at = Of(values)](int, int c, int, int) { return at(0, c, 0, 0); });
        } else {
          const uint32_t bits = kind == 'S' ? chip_.Random(-32, 32) : RandomConstant();
          arguments.emplace_back(bits);
          sources.push_back(Always(Real::FromBits(bits)));
        }
      }
      if (call == "32bit_cpy") std::swap(strides[1], strides[2]);  // As the chip takes them.
      arguments.insert(arguments.end(), strides.begin(), strides.end());
      sources.push_back(Of(to.tensor));
      ExpectEach(to.tensor, sources, function);
      ASSERT_TRUE(Gives(call, arguments)) << ", trial " << trial;
    }
  }

  void CheckBinary(const std::string& call, std::string_view form, const Binary& function) {
    Check(call, form, [&](const Real* x) { return function(x[0], x[1]); });
  }

  void CheckBothForms(const std::string& call, const Binary& function) {
    CheckBinary(call, "TT", function);
    CheckBinary(call + "_C", call.ends_with("shift") ? "TS" : "TC", function);
  }

  // An aligned tensor in one of several places that do not overlap.
  TestOperand Apart(int place, const Dim4& shape) {
    return At(chip_.Random(0, kNpus - 1) * kNpuBytes + place * 2 * kKiB, shape);
  }

  void CheckFunction(const std::string& call, const std::function<Real(Real)>& function,
                     const std::vector<TestArgument>& terms = {},
                     const std::function<Real(Real)>& work_function = nullptr) {
    for (int trial = 0; trial < kTrials / 3; ++trial) {
      const Dim4 shape = RandomShape();
      const TestOperand from = Apart(0, shape), work = Apart(1, shape);
      const bool may_be_in_place = !work_function || call.starts_with("sigmoid");
      const TestOperand to = may_be_in_place && trial % 2 ? from : Apart(2, shape);
      std::vector<TestArgument> arguments{to.address, from.address};
      ExpectEach(to.tensor, {Of(from.tensor)}, [&](const Real* x) { return function(*x); });
      if (work_function) {
        arguments.emplace_back(work.address);
        ExpectEach(work.tensor, {Of(from.tensor)},
                   [&](const Real* x) { return work_function(*x); });
      }
      arguments.emplace_back(shape);
      arguments.insert(arguments.end(), terms.begin(), terms.end());
      ASSERT_TRUE(Gives(call, arguments));
    }
  }

  uint32_t RandomConstant() { return RandomFloatBits(constants_); }

  std::mt19937 constants_{1};
};

TEST_P(ElementwiseTest, Arithmetic) {
  Check("32bit_cpy", "T", [](const Real* x) { return x[0]; });
  Check("32bit_set_C", "C", [](const Real* x) { return x[0]; });
  CheckBothForms("add", std::plus());
  CheckBothForms("sub", std::minus());
  CheckBothForms("mul", std::multiplies());
  CheckBothForms("div", std::divides());
  CheckBothForms("max", Maximum);
  CheckBothForms("min", [](Real a, Real b) { return *a <= *b ? a : b; });
  CheckBinary("C_sub", "TC", Swapped(std::minus()));
  CheckBinary("C_div", "TC", Swapped(std::divides()));
  Check("mac", "TT", [](const Real* x) { return x[2] + x[0] * x[1]; });
  Check("mac_C", "TC", [](const Real* x) { return x[2] + x[0] * x[1]; });
  Check("relu", "T", [](const Real* x) { return Maximum(x[0], {0}); });
  Check("neg", "T", [](const Real* x) { return Real{0} - x[0]; });
  Check("reciprocal", "T", [](const Real* x) { return Real{1} / x[0]; });
  CheckBinary("bias", "TK", std::plus());
  Check("scale", "TK",
        [this](const Real* x) { return has_strides_ ? x[0] * x[1] : x[0] * x[1] + Real{0}; });
  Check("scale_bias", "TKK", [](const Real* x) { return x[0] * x[1] + x[2]; });
}

TEST_P(ElementwiseTest, BitsAndShifts) {
  CheckBothForms("32bit_and", OnBits(std::bit_and()));
  CheckBothForms("32bit_or", OnBits(std::bit_or()));
  CheckBothForms("32bit_xor", OnBits(std::bit_xor()));
  CheckBothForms("32bit_arithmetic_shift", OnBits(ShiftBySixBits<int32_t>));
  CheckBothForms("32bit_logical_shift", OnBits(ShiftBySixBits<uint32_t>));
  CheckBinary("32bit_C_arithmetic_shift", "TC", Swapped(OnBits(ShiftBySixBits<int32_t>)));
  CheckBinary("32bit_C_logical_shift", "TC", Swapped(OnBits(ShiftBySixBits<uint32_t>)));
}

TEST_P(ElementwiseTest, Selection) {
  const auto greater = [](const Real* x) { return *x[0] > *x[1] ? x[2] : Real{0}; };
  const auto same = [](const Real* x) { return x[0].bits() == x[1].bits() ? x[2] : Real{0}; };
  Check("greater_select_value", "TTC", greater);
  Check("greater_C_select_value", "TCC", greater);
  Check("C_greater_select_value", "TCC",
        [](const Real* x) { return *x[1] > *x[0] ? x[2] : Real{0}; });
  Check("equal_select_value", "TTC", same);
  Check("equal_C_select_value", "TCC", same);
  for (int form = 0; form < 32; ++form) {
    const Dim4 shape = RandomShape();
    const TestOperand to = Apart(4, shape);
    std::vector<TestArgument> arguments{to.address};
    Sources sources;
    for (int i = 0; i < 4; ++i) {
      const bool is_tensor = form >> i & 1;
      const uint32_t word = is_tensor ? Apart(i, shape).address : RandomConstant();
      arguments.emplace_back(is_tensor, word);
      sources.push_back(is_tensor ? Of(LocalTensor(word, shape)) : Always(Real::FromBits(word)));
    }
    arguments.emplace_back(shape);
    const bool equal = form >= 16;
    ExpectEach(to.tensor, sources, [&](const Real* x) {
      return (equal ? *x[0] == *x[1] : *x[0] > *x[1]) ? x[2] : x[3];
    });
    ASSERT_TRUE(Gives(equal ? "equal_select" : "greater_select", arguments));
  }
}

TEST_P(ElementwiseTest, Functions) {
  CheckFunction("fp32_to_int32", [](Real x) { return Real::FromBits(static_cast<int>(*x)); });
  CheckFunction("lookup_int32_to_fp32",
                [](Real x) { return Real{1.0F * static_cast<int8_t>(x.bits())}; });
  CheckFunction("lookup_exp", [](Real x) {
    const int power = std::bit_cast<int>(x.bits() << 24) >> 24;
    return Real{power < -103 || power > 88 ? 0 : static_cast<float>(std::exp(power))};
  });
  for (const int terms : {1, 7, 32, 64}) {
    const std::string suffix = terms == 32 ? "" : "_tunable";
    const std::vector<TestArgument> count(terms != 32, terms);
    const auto exp = [=](Real x) { return scalar::Exp(x, terms); };
    const auto sum = [=](Real x) { return Real{1} + exp(Real{0} - x); };
    const auto share = [=](Real x) { return Real{1} / exp(x) / (exp(x) + Real{1} / exp(x)); };
    CheckFunction("taylor_exp", [=](Real x) { return Real{1} + Series(x, terms); }, {terms});
    CheckFunction("exp" + suffix, exp, count, [=](Real x) { return FractionSeries(x, terms); });
    CheckFunction("sigmoid" + suffix, [=](Real x) { return Real{1} / sum(x); }, count, sum);
    CheckFunction(
        "tanh" + suffix, [=](Real x) { return Real{1} - Real{2} * share(x); }, count, share);
  }
  chip_.Refill([](std::mt19937& random) { return RandomFloatBits(random) & INT32_MAX; });
  CheckFunction("rsqrt", scalar::Rsqrt);
  CheckFunction("sqrt", [](Real x) { return Real{1} / Rsqrt(x); });
}

// Recorded from the vendor's simulator.
TEST_P(ElementwiseTest, EdgeValues) {
  constexpr uint32_t kOne = 0x3F800000, kInfinity = 0x7F800000, kNan = 0x7FC00001, kSign = 1U << 31;
  const Dim4 shape;
  const auto null = std::nullopt;
  const std::vector<TestArgument> aligned{0, 128, shape}, strided{0, 128, shape, null, null};
  const struct {
    std::string call;
    std::vector<TestArgument> arguments;
    std::vector<std::pair<uint32_t, uint32_t>> results;
  } records[] = {
      {"reciprocal",
       strided,
       {{kOne, 0x3F7FFFFE},
        {kSign, kSign | kInfinity},
        {kInfinity, kInfinity},
        {kSign | kNan, kNan}}},
      {"rsqrt", aligned, {{0, 0x601AB3D4}, {kSign, 0xA01AB3D4}, {kSign | kOne, kInfinity}}},
      {"sqrt", aligned, {{0, 0x1ED3D023}, {0x40800000, 0x3FFFFFFF}}},
      {"fp32_to_int32",
       aligned,
       {{kNan, INT32_MAX}, {kSign | kNan, kSign}, {kInfinity, INT32_MAX}}},
      {"lookup_exp", aligned, {{-103, 1}, {-88, 0x41EDC4}, {89, 0}}},
      {"relu", strided, {{kNan, 0}, {1, 0}, {kSign, 0}}},
      {"neg", strided, {{0, 0}, {0x7F800003, 0x7FC00003}}},
      {"min_C", {0, 128, kOne, shape, null, null}, {{1, 1}, {kNan, kOne}}},
      {"32bit_logical_shift_C", {0, 128, 32, shape, null, null}, {{5, 5}}},
      {"equal_select",
       {0, {true, 128}, {false, kOne}, {false, 1}, {false, 2}, shape},
       {{kNan, 1}, {0, 2}}},
  };
  for (const auto& record : records) {
    for (const auto& [input, output] : record.results) {
      std::vector<Command> commands = Lower("okk_bdc_" + record.call, record.arguments);
      commands.insert(commands.begin(), Fill{LocalTensor(128, shape), input});
      ExpectWord(LocalTensor(128, shape), 0, 0, 0, 0, input);
      ExpectWord(LocalTensor(0, shape), 0, 0, 0, 0, output);
      EXPECT_TRUE(chip_.Gives(commands)) << " after " << record.call << " of " << std::hex << input;
    }
  }
}

// Also from the vendor's simulator: a sum of products of -0 is -0 only if there is just one.
TEST_P(ElementwiseTest, SignOfAZeroSum) {
  chip_.Refill([](std::mt19937&) { return 0x3F800000; });
  const Tensor result = LocalTensor(0, {}), zeros = LocalTensor(128, {1, 1, 1, 2});
  for (const int terms : {1, 2}) {
    const Dim4 shape{1, 1, 1, terms};
    for (const Command& command :
         {Lower("okk_bdc_matmul", {0, 128, 256, 0, 1, terms, 1, 2, 1, 0, 0})[0],
          Lower("okk_bdc_avg_pool2d",
                {0, 128, shape, 1, terms, std::nullopt, TestArgument::Null(2)})[0]}) {
      for (const int w : {0, 1}) chip_.Expect(zeros, 0, 0, 0, w, -0.0F);
      chip_.Expect(result, 0, 0, 0, 0, terms == 1 ? -0.0F : 0.0F);
      EXPECT_TRUE(chip_.Gives({Fill{zeros, 1U << 31}, command})) << " with " << terms << " terms";
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Targets, ElementwiseTest,
                         testing::ValuesIn(hwy::SupportedAndGeneratedTargets()));

}  // namespace
}  // namespace okk::bm1684
