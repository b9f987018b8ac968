// The packed 8- and 16-bit integer calls.

#include <fmt/core.h>

#include <algorithm>

#include "device_model/bm1684/api/api.h"
#include "device_model/bm1684/api/element_arguments.h"

namespace okk::bm1684 {
namespace {

using Arithmetic = FixedPoint::Operation;

constexpr int kMaxRightShift = 31;
constexpr int kMaxLeftShift = 14;
constexpr int kMaxHalfWordShift = 16;

constexpr Packing kInt8{8, true};
constexpr Packing kUint8{8, false};
constexpr Packing kInt16{16, true};
constexpr Packing kUint16{16, false};

// The types of a command's operands.
struct Signature {
  Arithmetic operation;
  Packing a, b, result;
};

// `type` is an op_type_t.
Signature CheckedSignature(Arithmetic operation, int32_t type) {
  const auto bit = [type](int place) { return (type >> place & 1) != 0; };
  const int source_bits = bit(0) ? 8 : 16;
  const Packing a{source_bits, bit(1)}, b{source_bits, bit(2)}, result{bit(3) ? 8 : 16, bit(4)};
  const auto require = [type](bool holds, std::string_view what) {
    if (!holds) Reject(fmt::format("op_type is {}, but this call needs {}", type, what));
  };
  RequireRange("op_type", type, 0, 31);
  if (operation == Arithmetic::kMaximum || operation == Arithmetic::kMinimum) {
    require(a == result && b == result, "the same type for both sources and the result");
  } else if (operation == Arithmetic::kSubtract) {
    require(result.is_signed, "a signed result");
  } else {
    require(result.is_signed == (a.is_signed || b.is_signed),
            "a result that is unsigned exactly if both sources are");
    require(operation == Arithmetic::kAdd || source_bits == 8, "8-bit sources");
    require(operation != Arithmetic::kMultiplyAdd || result.bits == 16, "a 16-bit result");
  }
  return {operation, a, b, result};
}

Tensor PackedWords(std::string_view name, LocalAddress address, const Dim4& shape,
                   const OptionalStrides& strides, Packing packing) {
  RequireShape("shape", shape, kMaxBdcShape);
  const Tensor words = StridedOperand(name, address, packing.Words(shape), strides);
  if (words.start_npu() != 0) {
    Reject(fmt::format("{} is on NPU {}, but packed tensors must start on NPU 0", name,
                       words.start_npu()));
  }
  if (strides && std::min({strides->n, strides->c, strides->h, strides->w}) < 0) {
    Reject(fmt::format("the tensor at {} has a negative stride, and packed tensors cannot", name));
  }
  return words;
}

PackedSource Packed(std::string_view name, LocalAddress address, const Dim4& shape,
                    const OptionalStrides& strides, Packing packing) {
  return {{PackedWords(name, address, shape, strides, packing)}, packing};
}

FixedPoint OnPackedTensors(const Signature& types, LocalAddress to, LocalAddress a, LocalAddress b,
                           const Dim4& shape, const OptionalStrides& to_strides,
                           const OptionalStrides& a_strides, const OptionalStrides& b_strides) {
  return {types.operation,
          shape.n,
          PackedWords("dst_addr", to, shape, to_strides, types.result),
          types.result,
          {Packed("src0_addr", a, shape, a_strides, types.a),
           Packed("src1_addr", b, shape, b_strides, types.b)}};
}

FixedPoint OnPackedConstant(const Signature& types, ConstantPlace place, LocalAddress to,
                            LocalAddress from, int32_t value, const Dim4& shape,
                            const OptionalStrides& to_strides,
                            const OptionalStrides& from_strides) {
  const bool is_first = place == ConstantPlace::kFirst;
  const Packing& value_type = is_first ? types.a : types.b;
  RequireRange("C", value, value_type.lowest(), value_type.highest());
  FixedPoint command{types.operation,
                     shape.n,
                     PackedWords("dst_addr", to, shape, to_strides, types.result),
                     types.result,
                     {Packed("src_addr", from, shape, from_strides, is_first ? types.b : types.a),
                      {Constant(value)}}};
  if (is_first) std::swap(command.sources[0], command.sources[1]);
  return command;
}

FixedPoint Scaled(FixedPoint command, int32_t right_shift = 0, int32_t left_shift = 0) {
  RequireRange("rshift", right_shift, 0, kMaxRightShift);
  RequireRange("lshift", left_shift, 0, kMaxLeftShift);
  for (const PackedSource& source : command.sources) {
    if (source.packing.bits < command.packing.bits) {
      RequireApart("a 16-bit dst_addr", command.destination, "its 8-bit sources",
                   *source.words.tensor);
    }
  }
  command.right_shift = right_shift;
  command.left_shift = left_shift;
  return command;
}

// `RightShift` is int32_t for the calls that end in `rshift`, and empty for the others.
template <class... RightShift>
auto PackedWithConstant(Arithmetic operation, ConstantPlace place) {
  return [=](Issuer& chip, LocalAddress to, LocalAddress from, int32_t value, const Dim4& shape,
             OptionalStrides to_strides, OptionalStrides from_strides, int32_t type,
             RightShift... right_shift) {
    chip.Issue(Scaled(OnPackedConstant(CheckedSignature(operation, type), place, to, from, value,
                                       shape, to_strides, from_strides),
                      right_shift...));
  };
}

template <class... RightShift>
void AddPackedCalls(Api& api, const std::string& name, Arithmetic operation) {
  api.Add(name, [=](Issuer& chip, LocalAddress to, LocalAddress a, LocalAddress b,
                    const Dim4& shape, OptionalStrides to_strides, OptionalStrides a_strides,
                    OptionalStrides b_strides, int32_t type, RightShift... right_shift) {
    chip.Issue(Scaled(OnPackedTensors(CheckedSignature(operation, type), to, a, b, shape,
                                      to_strides, a_strides, b_strides),
                      right_shift...));
  });
  api.Add(name + "_C", PackedWithConstant<RightShift...>(operation, ConstantPlace::kSecond));
}

// The old destination is read as the result's type, whatever the flag says.
Signature AccumulatingSignature(bool was_signed, int32_t type) {
  const Signature types = CheckedSignature(Arithmetic::kMultiplyAdd, type);
  if (was_signed && !types.result.is_signed) {
    Reject("is_origin_dst_signed is true, but op_type has an unsigned result");
  }
  return types;
}

void Accumulate(Issuer& chip, LocalAddress to, LocalAddress a, LocalAddress b, const Dim4& shape,
                OptionalStrides to_strides, OptionalStrides a_strides, OptionalStrides b_strides,
                bool was_signed, int32_t type, int32_t left_shift, int32_t right_shift) {
  chip.Issue(Scaled(OnPackedTensors(AccumulatingSignature(was_signed, type), to, a, b, shape,
                                    to_strides, a_strides, b_strides),
                    right_shift, left_shift));
}

void AccumulateConstant(Issuer& chip, LocalAddress to, LocalAddress from, int32_t value,
                        const Dim4& shape, OptionalStrides to_strides, OptionalStrides from_strides,
                        bool was_signed, int32_t type, int32_t left_shift, int32_t right_shift) {
  chip.Issue(
      Scaled(OnPackedConstant(AccumulatingSignature(was_signed, type), ConstantPlace::kSecond, to,
                              from, value, shape, to_strides, from_strides),
             right_shift, left_shift));
}

template <class Value>
auto ShiftWithConstant(const Signature& types, ConstantPlace place) {
  return [=](Issuer& chip, LocalAddress to, LocalAddress from, Value value, const Dim4& shape,
             OptionalStrides to_strides, OptionalStrides from_strides) {
    if (place == ConstantPlace::kSecond) {
      RequireRange("C", value, -kMaxHalfWordShift, kMaxHalfWordShift);
    }
    chip.Issue(OnPackedConstant(types, place, to, from, value, shape, to_strides, from_strides));
  };
}

template <class Element>
void AddShiftCalls(Api& api, const std::string& prefix, const std::string& name) {
  const Packing packing = std::is_signed_v<Element> ? kInt16 : kUint16;
  const Signature types{Arithmetic::kShift, packing, kInt16, packing};
  api.Add(prefix + name,
          [=](Issuer& chip, LocalAddress to, LocalAddress a, LocalAddress b, const Dim4& shape,
              OptionalStrides to_strides, OptionalStrides a_strides, OptionalStrides b_strides) {
            chip.Issue(OnPackedTensors(types, to, a, b, shape, to_strides, a_strides, b_strides));
          });
  api.Add(prefix + name + "_C", ShiftWithConstant<int16_t>(types, ConstantPlace::kSecond));
  api.Add(prefix + "C_" + name, ShiftWithConstant<Element>(types, ConstantPlace::kFirst));
}

// The byte of each 16-bit element that starts at `first_bit`.
FixedPoint TakeByte(const Tensor& bytes, const Tensor& halves, int32_t batch, int32_t first_bit) {
  return {
      Arithmetic::kShift, batch, bytes, kUint8, {{{{halves}, kUint16}, {Constant(-first_bit)}}}};
}

void IssueLowBytes(Issuer& chip, const Tensor& bytes, const Tensor& halves, const Tensor& work,
                   int32_t batch) {
  chip.Issue(Elementwise{Elementwise::Operation::kAnd, work, {{{halves}, Constant(0x00FF'00FF)}}});
  chip.Issue(TakeByte(bytes, work, batch, 0));
}

void SplitHigh(Issuer& chip, LocalAddress to, LocalAddress from, const Dim4& shape,
               OptionalStrides to_strides, OptionalStrides from_strides) {
  const Tensor bytes = PackedWords("dst_addr", to, shape, to_strides, kUint8);
  chip.Issue(
      TakeByte(bytes, PackedWords("src_addr", from, shape, from_strides, kUint16), shape.n, 8));
}

void SplitLow(Issuer& chip, LocalAddress to, LocalAddress from, LocalAddress work_address,
              const Dim4& shape, OptionalStrides to_strides, OptionalStrides from_strides,
              OptionalStrides work_strides) {
  const Tensor bytes = PackedWords("dst_addr", to, shape, to_strides, kUint8);
  const Tensor work = PackedWords("work_addr", work_address, shape, work_strides, kUint16);
  RequireApart("work_addr", work, "dst_addr", bytes);
  IssueLowBytes(chip, bytes, PackedWords("src_addr", from, shape, from_strides, kUint16), work,
                shape.n);
}

void MultiplySplit(Issuer& chip, LocalAddress to, LocalAddress high, LocalAddress low,
                   LocalAddress b, const Dim4& shape, OptionalStrides to_strides,
                   OptionalStrides high_strides, OptionalStrides low_strides,
                   OptionalStrides b_strides, int32_t type, int32_t right_shift) {
  if (type != 0 && type != 6 && type != 7) {
    Reject(fmt::format(
        "mul_type is {}, but must be U16_MUL_U8_TO_U16, U16_MUL_S8_TO_S16 or S16_MUL_S8_TO_S16",
        type));
  }
  const Packing result = type & 4 ? kInt16 : kUint16;
  chip.Issue(
      Scaled({Arithmetic::kMultiplySplit,
              shape.n,
              PackedWords("dst_addr", to, shape, to_strides, result),
              result,
              {Packed("src0_high_addr", high, shape, high_strides, type & 1 ? kInt8 : kUint8),
               Packed("src1_addr", b, shape, b_strides, type & 2 ? kInt8 : kUint8),
               Packed("src0_low_addr", low, shape, low_strides, kUint8)}},
             right_shift));
}

void MultiplyInt16ByUint8(Issuer& chip, LocalAddress to, LocalAddress a, LocalAddress b,
                          LocalAddress work, LocalAddress high_address, LocalAddress low_address,
                          const Dim4& shape, OptionalStrides to_strides, OptionalStrides a_strides,
                          OptionalStrides b_strides, OptionalStrides work_strides,
                          OptionalStrides high_strides, OptionalStrides low_strides,
                          int32_t right_shift) {
  const Tensor halves = PackedWords("src0_addr", a, shape, a_strides, kInt16);
  const Tensor high = PackedWords("work_high_addr", high_address, shape, high_strides, kInt8);
  const Tensor low = PackedWords("work_low_addr", low_address, shape, low_strides, kUint8);
  RequireApart("work_high_addr", high, "work_low_addr", low);
  chip.Issue(TakeByte(high, halves, shape.n, 8));
  IssueLowBytes(chip, low, halves, PackedWords("work_addr", work, shape, work_strides, kUint16),
                shape.n);
  chip.Issue(Scaled(
      {Arithmetic::kMultiplySplit,
       shape.n,
       PackedWords("dst_addr", to, shape, to_strides, kInt16),
       kInt16,
       {{{{high}, kInt8}, Packed("src1_addr", b, shape, b_strides, kUint8), {{low}, kUint8}}}},
      right_shift));
}

}  // namespace

void AddFixedPointCalls(Api& api) {
  const std::string prefix = "okk_bdc_fixed_point_packed_";
  AddPackedCalls<int32_t>(api, prefix + "add", Arithmetic::kAdd);
  AddPackedCalls<int32_t>(api, prefix + "sub", Arithmetic::kSubtract);
  AddPackedCalls<int32_t>(api, prefix + "mul", Arithmetic::kMultiply);
  AddPackedCalls<>(api, prefix + "max", Arithmetic::kMaximum);
  AddPackedCalls<>(api, prefix + "min", Arithmetic::kMinimum);
  api.Add(prefix + "C_sub",
          PackedWithConstant<int32_t>(Arithmetic::kSubtract, ConstantPlace::kFirst));
  api.Add(prefix + "mac", Accumulate);
  api.Add(prefix + "mac_C", AccumulateConstant);
  AddShiftCalls<int16_t>(api, prefix + "16bit_", "arithmetic_shift");
  AddShiftCalls<uint16_t>(api, prefix + "16bit_", "logical_shift");
  api.Add(prefix + "16bit_split_high_8bit", SplitHigh);
  api.Add(prefix + "16bit_split_low_8bit", SplitLow);
  api.Add(prefix + "16bit_mul_8bit", MultiplySplit);
  api.Add(prefix + "s16_mul_u8_to_s16", MultiplyInt16ByUint8);
}

}  // namespace okk::bm1684
