#include "device_model/bm1684/elementwise/rows.h"

#include <algorithm>

namespace okk::bm1684 {
namespace {

constexpr Tensor kOneWord{.across_npus = false};

bool HaveSameElements(const Tensor& a, const Tensor& b) {
  return a.address == b.address && a.shape == b.shape && a.element_bytes == b.element_bytes &&
         a.strides.n == b.strides.n && a.strides.c == b.strides.c && a.strides.h == b.strides.h &&
         a.strides.w == b.strides.w;
}

}  // namespace

Stream ResultStream(const Tensor& result, ChipMemory& memory) {
  return {memory.Base(result), &result};
}

Stream InputStream(const Tensor& input, const Tensor& result, ChipMemory& memory) {
  // In place, each element is read just before it is written, so no copy is needed.
  const bool in_place = HaveSameElements(input, result) && HasDistinctElements(result);
  return {in_place ? memory.Base(input) : memory.BaseBefore(input, result), &input};
}

Stream InputStream(const ElementSource& input, const Tensor& result, ChipMemory& memory) {
  return input.tensor ? InputStream(*input.tensor, result, memory) : ConstantStream(input.constant);
}

bool AnyOrderWillDo(const Stream& result, std::initializer_list<Stream> inputs) {
  return HasDistinctElements(*result.tensor) &&
         std::ranges::all_of(inputs, [&](const Stream& input) {
           return input.base != result.base || HaveSameElements(*input.tensor, *result.tensor) ||
                  !MayOverlap(*input.tensor, *result.tensor);
         });
}

Stream ConstantStream(const uint32_t& bits) {
  return {reinterpret_cast<const std::byte*>(&bits), &kOneWord};
}

Rows::Rows(const Dim4& shape, std::initializer_list<Stream> operands) : channels(shape.c) {
  std::ranges::copy(operands, streams.begin());
  struct Loop {
    int64_t* count;
    int64_t ByteStrides::* stride;
  };
  const Loop loops[] = {
      {&width, &ByteStrides::w}, {&height, &ByteStrides::h}, {&images, &ByteStrides::n}};
  const Loop* outermost = nullptr;
  const auto add_dimension = [&](int32_t count, int64_t ByteStrides::* stride) {
    if (count == 1) return;
    bool continues = outermost != nullptr;
    for (size_t i = 0; continues && i < operands.size(); ++i) {
      continues =
          streams[i].tensor->strides.*stride == strides[i].*outermost->stride * *outermost->count;
    }
    if (!continues) {
      outermost = outermost ? outermost + 1 : loops;
      for (size_t i = 0; i < operands.size(); ++i) {
        strides[i].*outermost->stride = streams[i].tensor->strides.*stride;
      }
    }
    *outermost->count *= count;
  };
  add_dimension(shape.w, &ByteStrides::w);
  add_dimension(shape.h, &ByteStrides::h);
  add_dimension(shape.n, &ByteStrides::n);
}

}  // namespace okk::bm1684
