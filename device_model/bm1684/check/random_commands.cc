#include "device_model/bm1684/check/random_commands.h"

#include <algorithm>

namespace okk::bm1684 {

void ForEachIndex(const Tensor& tensor, const std::function<void(const Dim4&)>& visit) {
  for (int32_t n = 0; n < tensor.shape.n; ++n) {
    for (int32_t c = 0; c < tensor.shape.c; ++c) {
      for (int32_t h = 0; h < tensor.shape.h; ++h) {
        for (int32_t w = 0; w < tensor.Width(c); ++w) visit({n, c, h, w});
      }
    }
  }
}

std::vector<Byte> BytesOf(const Tensor& tensor, const Dim4& index) {
  std::vector<Byte> bytes(tensor.element_bytes);
  int64_t address = tensor.Address(index.n, index.c, index.h, index.w);
  for (Byte& byte : bytes) byte = {tensor.space, address++};
  return bytes;
}

std::vector<Byte> BytesOf(const Tensor& tensor) {
  std::vector<Byte> bytes;
  ForEachIndex(tensor, [&](const Dim4& index) {
    std::ranges::copy(BytesOf(tensor, index), std::back_inserter(bytes));
  });
  return bytes;
}

Command RandomCommands::NextCommand() {
  const auto make = [this]() -> Command {
    switch (Between(0, whole_words_ ? 9 : 10)) {
      case 0:
      case 1:
        return Fill{Moved(Shape(), ElementBytes())};
      case 2:
        return RandomMatmul();
      case 3:
        return RandomConvolution();
      case 4:
        return RandomPooling();
      case 5:
      case 6:
        return RandomElementwise();
      case 10:
        return RandomFixedPoint();
      default:
        return RandomCopy();
    }
  };
  return steps_.emplace_back(1, make()).front();
}

Tensor RandomCommands::NextCpuAccess() {
  steps_.emplace_back();
  return System({}, {}, ElementBytes());
}

Dim4 RandomCommands::Shape() {
  if (OneIn(12)) return {Between(1, 2), Between(60, 200), 1, Between(1, 2)};
  return {Between(1, 2), Between(1, 4), Between(1, 3), OneIn(6) ? Between(14, 40) : Between(1, 5)};
}

// The start lies far enough up for strides that step back. Some tensors overflow their NPU.
int64_t RandomCommands::LocalAddress(int alignment) {
  const int npu = OneIn(5) ? Between(61, 63) : Between(0, 2);
  if (OneIn(25)) return npu * kNpuBytes + kNpuBytes - kLocalAlignment;
  if (OneIn(25)) return npu * kNpuBytes;
  return npu * kNpuBytes + kBankBytes + Offset(alignment);
}

Tensor RandomCommands::Input(const Dim4& shape, int element_bytes) {
  const int64_t address = LocalAddress(element_bytes);
  if (OneIn(3) || address % kNpuBytes == 0) return LocalTensor(address, shape, {}, element_bytes);
  const Dim4 strides{Between(-9, 40), Between(-9, 40), Between(-9, 9),
                     OneIn(2) ? 1 : Between(-2, 3)};
  return LocalTensor(address, shape, strides, element_bytes);
}

// Its elements lie apart, except along axes with a zero stride.
Tensor RandomCommands::Result(const Dim4& shape) {
  Tensor tensor = LocalTensor(LocalAddress(4), shape);
  if (OneIn(2) || tensor.address % kNpuBytes == 0) return tensor;
  int64_t span = 4;
  const auto stride = [&](int32_t count) {
    const int64_t step = OneIn(8) ? 0 : span + (OneIn(3) ? 4 * Between(1, 2) : 0);
    span += (count - 1) * step;
    return OneIn(6) ? -step : step;
  };
  tensor.strides.w = stride(shape.w);
  tensor.strides.h = stride(shape.h);
  tensor.strides.c = stride(tensor.channels_per_npu());
  tensor.strides.n = stride(shape.n);
  return tensor;
}

Tensor RandomCommands::System(const Dim4& shape, const Dim4& strides, int element_bytes) {
  const Region& region = kRegions[Between(0, 3)];
  // Just below a 4 KiB boundary, or in the system window on local memory.
  const int64_t address = region.space == Space::kLocal
                              ? LocalAddress(element_bytes)
                              : region.user_begin + 4000 + Offset(element_bytes);
  return SystemTensor(region.space, address, shape, strides, element_bytes);
}

Tensor RandomCommands::Moved(const Dim4& shape, int element_bytes) {
  const int32_t row = OneIn(2) ? shape.w : Between(0, 20);
  const Dim4 strides{Between(0, 90), OneIn(2) ? row * shape.h : Between(0, 40), row, 1};
  if (OneIn(3)) return System(shape, strides, element_bytes);
  return LocalTensor(LocalAddress(element_bytes), shape, strides, element_bytes);
}

Window RandomCommands::Sweep(const Dim4& input, Dim4& output) {
  const auto axis = [this](int32_t length, int32_t& places) {
    WindowAxis window{Between(1, 3), Between(1, 3), Between(1, 2), Between(0, 2)};
    const int32_t span = (window.size - 1) * window.dilation + 1;
    places = std::max(0, window.padding + length + Between(0, 2) - span) / window.stride + 1;
    return window;
  };
  return {axis(input.h, output.h), axis(input.w, output.w)};
}

Command RandomCommands::RandomCopy() {
  const Dim4 shape = Shape();
  const int element_bytes = ElementBytes();
  Copy copy{Moved(shape, element_bytes), Moved(shape, element_bytes)};
  if (OneIn(8)) {
    copy.destination = copy.source;
    copy.destination.address += Between(0, 3) * element_bytes;
  }
  if (OneIn(4)) {
    copy.source.missing_columns = copy.destination.missing_columns = Between(0, shape.w - 1);
  }
  return copy;
}

Command RandomCommands::RandomMatmul() {
  const int32_t rows = Between(1, 3), depth = Between(1, 4), width = Between(1, 3);
  const int32_t columns = width * (OneIn(10) ? Between(60, 70) : Between(1, 4));
  const auto matrix = [&](int32_t height) {
    return LocalMatrix(LocalAddress(kLocalAlignment), height, columns, width);
  };
  Matmul matmul{.output = matrix(rows),
                .left = LocalMatrix(LocalAddress(kLocalAlignment), rows, depth, Between(1, 3)),
                .right = matrix(depth),
                .accumulate = OneIn(3)};
  if (OneIn(3)) matmul.bias = matrix(1);
  return matmul;
}

Command RandomCommands::RandomConvolution() {
  const Dim4 input{Between(1, 2), Between(1, 3), Between(1, 4), Between(1, 6)};
  Dim4 output{input.n, Between(1, 3)};
  const Window window = Sweep(input, output);
  Convolution convolution{
      .output = LocalTensor(LocalAddress(kLocalAlignment), output),
      .input = Input(input),
      .weights = Input({(input.c + 1) / 2, output.c, window.h.size, window.w.size}, 8),
      .window = window,
      .accumulate = OneIn(3)};
  if (OneIn(3)) convolution.bias = Input({1, output.c, 1, 1});
  return convolution;
}

Command RandomCommands::RandomPooling() {
  const Dim4 input = Shape();
  Dim4 output = input;
  const Window window = Sweep(input, output);
  Pooling pooling{.output = LocalTensor(LocalAddress(kLocalAlignment), output),
                  .input = Input(input),
                  .window = window};
  if (OneIn(2)) pooling.weights = Input({1, input.c, window.h.size, window.w.size});
  if (OneIn(3)) pooling.bias = Input({1, input.c, 1, 1});
  return pooling;
}

Command RandomCommands::RandomElementwise() {
  using enum Elementwise::Operation;
  constexpr std::array kOperations{kCopy, kAdd, kMultiplyAdd, kAnd, kXor, kInt8ToFloat, kExp};
  const Dim4 shape = Shape();
  Elementwise command{kOperations[Between(0, kOperations.size() - 1)], Result(shape)};
  command.sources[0].tensor = OneIn(4) ? command.destination : Input(shape);
  if (command.operation == kExp) {
    command.work = command.destination;
    command.work->address = command.work->address % kNpuBytes % kBankBytes + 3 * kBankBytes;
  } else if (command.operation != kCopy && command.operation != kInt8ToFloat) {
    command.sources[1].constant = Between(0, 1);
    if (OneIn(2)) command.sources[1].tensor = OneIn(3) ? command.sources[0].tensor : Input(shape);
  }
  return command;
}

Command RandomCommands::RandomFixedPoint() {
  Dim4 shape = Shape();
  shape.n = Between(1, 6);
  const Packing from{8 * Between(1, 2)}, to{8 << Between(0, 2)};
  return FixedPoint{OneIn(3) ? FixedPoint::Operation::kMultiplyAdd : FixedPoint::Operation::kAdd,
                    shape.n,
                    Result(to.Words(shape)),
                    to,
                    {{{{Input(from.Words(shape))}, from}}}};
}

}  // namespace okk::bm1684
