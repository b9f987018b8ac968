// Arithmetic, selection and bit operations on 32-bit elements. Most calls differ only in their
// operation, so a function here makes the handler for one form of call.

#include <fmt/core.h>

#include "device_model/bm1684/api/api.h"
#include "device_model/bm1684/api/element_arguments.h"

namespace okk::bm1684 {
namespace {

constexpr int kMaxWordShift = 32;

Elementwise OnTensors(Elementwise::Operation operation, LocalAddress to, LocalAddress a,
                      LocalAddress b, const Dim4& shape, const OptionalStrides& to_strides,
                      const OptionalStrides& a_strides, const OptionalStrides& b_strides,
                      const Dim4& limit = kMaxBdcShape) {
  return {operation,
          StridedOperand("dst_addr", to, shape, to_strides, limit),
          {{{StridedOperand("src0_addr", a, shape, a_strides, limit)},
            {StridedOperand("src1_addr", b, shape, b_strides, limit)}}}};
}

Elementwise OnTensorAnd(const ElementSource& other, ConstantPlace place,
                        Elementwise::Operation operation, LocalAddress to, LocalAddress from,
                        const Dim4& shape, const OptionalStrides& to_strides,
                        const OptionalStrides& from_strides, const Dim4& limit = kMaxBdcShape) {
  Elementwise command{operation,
                      StridedOperand("dst_addr", to, shape, to_strides, limit),
                      {{{StridedOperand("src_addr", from, shape, from_strides, limit)}, other}}};
  if (place == ConstantPlace::kFirst) std::swap(command.sources[0], command.sources[1]);
  return command;
}

void IssueArithmetic(Issuer& chip, const Elementwise& whole) {
  if (whole.destination.shape.c <= kMaxChannels) return chip.Issue(whole);
  for (int32_t c = 0; c < whole.destination.shape.c; c += kChannelsOfPiece) {
    Elementwise command = whole;
    command.destination = PieceOf(whole.destination, c);
    for (ElementSource& source : command.sources) {
      if (source.tensor) source.tensor = PieceOf(*source.tensor, c);
    }
    chip.Issue(command);
  }
}

auto TwoTensors(Elementwise::Operation operation) {
  return [=](Issuer& chip, LocalAddress to, LocalAddress a, LocalAddress b, const Dim4& shape,
             OptionalStrides to_strides, OptionalStrides a_strides, OptionalStrides b_strides) {
    IssueArithmetic(chip, OnTensors(operation, to, a, b, shape, to_strides, a_strides, b_strides,
                                    kMaxSplitShape));
  };
}

template <class Value>
auto WithConstant(Elementwise::Operation operation, ConstantPlace place = ConstantPlace::kSecond) {
  return [=](Issuer& chip, LocalAddress to, LocalAddress from, Value value, const Dim4& shape,
             OptionalStrides to_strides, OptionalStrides from_strides) {
    if constexpr (std::is_same_v<Value, int32_t>) {  // Only shifts have such a constant.
      if (place == ConstantPlace::kSecond) RequireRange("C", value, -kMaxWordShift, kMaxWordShift);
    }
    IssueArithmetic(chip, OnTensorAnd(Constant(value), place, operation, to, from, shape,
                                      to_strides, from_strides, kMaxSplitShape));
  };
}

auto WithImplied(float value, ConstantPlace place, Elementwise::Operation operation) {
  return [=](Issuer& chip, LocalAddress to, LocalAddress from, const Dim4& shape,
             OptionalStrides to_strides, OptionalStrides from_strides) {
    chip.Issue(
        OnTensorAnd(Constant(value), place, operation, to, from, shape, to_strides, from_strides));
  };
}

// The chip's firmware applies each stride to the other tensor, whatever the manual says.
void CopyWithSwappedStrides(Issuer& chip, LocalAddress to, LocalAddress from, const Dim4& shape,
                            OptionalStrides from_strides, OptionalStrides to_strides) {
  chip.Issue(OnTensorAnd(Constant(0), ConstantPlace::kSecond, Elementwise::Operation::kCopy, to,
                         from, shape, to_strides, from_strides));
}

void SetConstant(Issuer& chip, LocalAddress to, uint32_t value, const Dim4& shape,
                 OptionalStrides strides) {
  chip.Issue(Elementwise{Elementwise::Operation::kCopy,
                         StridedOperand("dst_addr", to, shape, strides),
                         {Constant(value)}});
}

// A compact [1, c, 1, 1] tensor, repeated over n, h and w.
ElementSource PerChannel(std::string_view name, LocalAddress address, const Dim4& shape) {
  return {StridedOperand(name, address, shape, Dim4{0, 1, 0, 0})};
}

void AddBias(Issuer& chip, LocalAddress to, LocalAddress from, LocalAddress bias, const Dim4& shape,
             OptionalStrides to_strides, OptionalStrides from_strides) {
  chip.Issue(OnTensorAnd(PerChannel("bias_addr", bias, shape), ConstantPlace::kSecond,
                         Elementwise::Operation::kAdd, to, from, shape, to_strides, from_strides));
}

void Scale(Issuer& chip, LocalAddress to, LocalAddress from, LocalAddress scale, const Dim4& shape,
           OptionalStrides to_strides, OptionalStrides from_strides) {
  Elementwise command =
      OnTensorAnd(PerChannel("scale_addr", scale, shape), ConstantPlace::kSecond,
                  Elementwise::Operation::kMultiply, to, from, shape, to_strides, from_strides);
  // Without strides the vendor's firmware also adds zero, which turns -0 into +0.
  if (!to_strides && !from_strides) {
    command.operation = Elementwise::Operation::kScaleBias;
    command.sources[2] = Constant(0);
  }
  chip.Issue(command);
}

void ScaleAndBias(Issuer& chip, LocalAddress to, LocalAddress from, LocalAddress scale,
                  LocalAddress bias, const Dim4& shape, OptionalStrides to_strides,
                  OptionalStrides from_strides) {
  Elementwise command =
      OnTensorAnd(PerChannel("scale_addr", scale, shape), ConstantPlace::kSecond,
                  Elementwise::Operation::kScaleBias, to, from, shape, to_strides, from_strides);
  command.sources[2] = PerChannel("bias_addr", bias, shape);
  chip.Issue(command);
}

auto SelectValue(Elementwise::Operation operation) {
  return [=](Issuer& chip, LocalAddress to, LocalAddress a, LocalAddress b, uint32_t selected,
             const Dim4& shape, OptionalStrides to_strides, OptionalStrides a_strides,
             OptionalStrides b_strides) {
    Elementwise command = OnTensors(operation, to, a, b, shape, to_strides, a_strides, b_strides);
    command.sources[2] = Constant(selected);
    chip.Issue(command);
  };
}

auto SelectValueWithConstant(Elementwise::Operation operation, ConstantPlace place) {
  return [=](Issuer& chip, LocalAddress to, LocalAddress from, float value, uint32_t selected,
             const Dim4& shape, OptionalStrides to_strides, OptionalStrides from_strides) {
    Elementwise command =
        OnTensorAnd(Constant(value), place, operation, to, from, shape, to_strides, from_strides);
    command.sources[2] = Constant(selected);
    chip.Issue(command);
  };
}

// okk.h's fp32_or_addr_t and x32_or_addr_t.
struct ValueOrAddress {
  uint8_t is_address;
  uint32_t word;
};

std::string ToString(const ValueOrAddress& operand) {
  return fmt::format("{{{}, {:#x}}}", operand.is_address != 0, operand.word);
}

ElementSource Choice(std::string_view name, const ValueOrAddress& operand, const Dim4& shape) {
  return operand.is_address ? ElementSource{AlignedOperand(name, operand.word, shape)}
                            : Constant(operand.word);
}

void SelectGreater(Issuer& chip, LocalAddress to, const ValueOrAddress& a, const ValueOrAddress& b,
                   const ValueOrAddress& if_true, const ValueOrAddress& if_false,
                   const Dim4& shape) {
  chip.Issue(Elementwise{Elementwise::Operation::kSelectGreater,
                         AlignedOperand("dst_addr", to, shape),
                         {Choice("src0", a, shape), Choice("src1", b, shape),
                          Choice("select0", if_true, shape), Choice("select1", if_false, shape)}});
}

// The chip rules out "less" and then "greater", so a NaN equals everything.
void SelectEqual(Issuer& chip, LocalAddress to, const ValueOrAddress& a, const ValueOrAddress& b,
                 const ValueOrAddress& if_true, const ValueOrAddress& if_false, const Dim4& shape) {
  const Tensor destination = AlignedOperand("dst_addr", to, shape);
  const auto read_twice = [&](std::string_view name, const ValueOrAddress& operand) {
    const ElementSource source = Choice(name, operand, shape);
    if (source.tensor) RequireApart("dst_addr", destination, name, *source.tensor);
    return source;
  };
  const ElementSource first = read_twice("src0", a), second = read_twice("src1", b);
  const ElementSource unequal = read_twice("select1", if_false);
  constexpr auto kGreater = Elementwise::Operation::kSelectGreater;
  chip.Issue(Elementwise{
      kGreater, destination, {second, first, unequal, Choice("select0", if_true, shape)}});
  chip.Issue(Elementwise{kGreater, destination, {first, second, unequal, {destination}}});
}

template <class Value>
void AddBinaryCalls(Api& api, const std::string& name, Elementwise::Operation operation) {
  api.Add(name, TwoTensors(operation));
  api.Add(name + "_C", WithConstant<Value>(operation));
}

}  // namespace

void AddElementwiseCalls(Api& api) {
  using enum ConstantPlace;
  using enum Elementwise::Operation;
  api.Add("okk_bdc_32bit_cpy", CopyWithSwappedStrides);
  api.Add("okk_bdc_32bit_set_C", SetConstant);

  AddBinaryCalls<float>(api, "okk_bdc_add", kAdd);
  AddBinaryCalls<float>(api, "okk_bdc_sub", kSubtract);
  AddBinaryCalls<float>(api, "okk_bdc_mul", kMultiply);
  AddBinaryCalls<float>(api, "okk_bdc_div", kDivide);
  AddBinaryCalls<float>(api, "okk_bdc_mac", kMultiplyAdd);
  AddBinaryCalls<float>(api, "okk_bdc_max", kMaximum);
  AddBinaryCalls<float>(api, "okk_bdc_min", kMinimum);
  api.Add("okk_bdc_C_sub", WithConstant<float>(kSubtract, kFirst));
  api.Add("okk_bdc_C_div", WithConstant<float>(kDivide, kFirst));
  api.Add("okk_bdc_relu", WithImplied(0, kSecond, kMaximum));
  api.Add("okk_bdc_neg", WithImplied(0, kFirst, kSubtract));
  api.Add("okk_bdc_reciprocal", WithImplied(1, kFirst, kDivide));
  api.Add("okk_bdc_bias", AddBias);
  api.Add("okk_bdc_scale", Scale);
  api.Add("okk_bdc_scale_bias", ScaleAndBias);

  api.Add("okk_bdc_greater_select_value", SelectValue(kSelectGreater));
  api.Add("okk_bdc_equal_select_value", SelectValue(kSelectSameBits));
  api.Add("okk_bdc_greater_C_select_value", SelectValueWithConstant(kSelectGreater, kSecond));
  api.Add("okk_bdc_C_greater_select_value", SelectValueWithConstant(kSelectGreater, kFirst));
  api.Add("okk_bdc_equal_C_select_value", SelectValueWithConstant(kSelectSameBits, kSecond));
  api.Add("okk_bdc_greater_select", SelectGreater);
  api.Add("okk_bdc_equal_select", SelectEqual);

  AddBinaryCalls<uint32_t>(api, "okk_bdc_32bit_and", kAnd);
  AddBinaryCalls<uint32_t>(api, "okk_bdc_32bit_or", kOr);
  AddBinaryCalls<uint32_t>(api, "okk_bdc_32bit_xor", kXor);
  AddBinaryCalls<int32_t>(api, "okk_bdc_32bit_arithmetic_shift", kArithmeticShift);
  AddBinaryCalls<int32_t>(api, "okk_bdc_32bit_logical_shift", kLogicalShift);
  api.Add("okk_bdc_32bit_C_arithmetic_shift", WithConstant<int32_t>(kArithmeticShift, kFirst));
  api.Add("okk_bdc_32bit_C_logical_shift", WithConstant<uint32_t>(kLogicalShift, kFirst));
}

}  // namespace okk::bm1684
