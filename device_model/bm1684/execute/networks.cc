// States matmul, convolution and pooling as sweeps, with the chip's order of summation.

#include <memory>
#include <span>
#include <utility>

#include "base/parallel.h"
#include "device_model/bm1684/execute/execute.h"
#include "device_model/bm1684/execute/sweep.h"

namespace okk::bm1684 {
namespace {

const float* FloatsBefore(const Tensor& input, const Tensor& output, ChipMemory& memory) {
  return reinterpret_cast<const float*>(memory.BaseBefore(input, output));
}

Sweep MakeSweep(const Tensor& output, const Tensor& input, const std::optional<Tensor>& bias,
                const Window& window, ChipMemory& memory) {
  Sweep sweep{.output_base = reinterpret_cast<float*>(memory.Base(output)),
              .output = output,
              .input = {FloatsBefore(input, output, memory), input},
              .window = window,
              .any_order = HasDistinctElements(output)};
  if (bias) sweep.bias = {FloatsBefore(*bias, output, memory), *bias};
  return sweep;
}

void RepeatWithinChannel(Tensor& tensor) { tensor.strides = {.c = tensor.strides.c}; }

Offset ChannelOffset(const Tensor& tensor, int32_t c) {
  return ToOffset(tensor.ChannelAddress(c) - tensor.address);
}

// The terms of one of a convolution's four chains. Even and odd input channels are summed apart,
// and each of the two alternates over (kernel row, kernel column, pair of channels).
void AddChain(const Convolution& convolution, int channel_parity, int step_parity,
              Product& product) {
  const auto& [rows, columns] = convolution.window;
  const Tensor& input = convolution.input;
  const ByteStrides& weights = convolution.weights.strides;
  const int32_t pairs = convolution.weights.shape.n;
  for (int32_t tap = 0; tap < convolution.window.taps(); ++tap) {
    const int32_t h = tap / columns.size;
    const int32_t w = tap % columns.size;
    const int32_t y = h * rows.dilation;
    const int32_t x = w * columns.dilation;
    const int32_t first_pair = (tap * pairs + step_parity) % 2;
    for (int32_t c = 2 * first_pair + channel_parity; c < input.shape.c; c += 4) {
      product.terms.push_back(
          {ToOffset(c / 2 * weights.n + h * weights.h + w * weights.w) + channel_parity,
           ToOffset(input.Address(0, c, y, x) - input.address), y, x});
    }
  }
  product.chain_ends.push_back(product.terms.size());
}

// Factors at one offset of many NPUs fight over one set of the host's cache, so those that serve
// many places are first copied side by side.
void Multiply(const Sweep& sweep, Product& product) {
  constexpr int64_t kPlacesWorthCopying = 512;
  constexpr size_t kMaxCopiedFactors = 1 << 22;
  constexpr int64_t kPieceFactors = 1 << 15;
  const size_t count = product.rows.size() * product.terms.size();
  std::unique_ptr<float[]> factors;
  if (sweep.output.elements() >= kPlacesWorthCopying && count <= kMaxCopiedFactors) {
    factors = std::make_unique_for_overwrite<float[]>(count);
    const int64_t terms = std::ssize(product.terms);
    ParallelFor(std::ssize(product.rows), Grain(kPieceFactors, terms),
                [&](int64_t begin, int64_t end) {
                  auto next = static_cast<Offset>(begin * terms);
                  for (ProductRow& row : std::span(product.rows).subspan(begin, end - begin)) {
                    const Offset start = std::exchange(row.factors, next);
                    for (const Term& term : product.terms)
                      factors[next++] = product.factor_base[start + term.factor];
                  }
                });
    for (Offset next = 0; Term& term : product.terms) term.factor = next++;
    product.factor_base = factors.get();
  }
  SweepProduct(sweep, product);
}

}  // namespace

// The places are the columns of the right matrix, and the window is one element of each row.
void Perform(const Matmul& matmul, ChipMemory& memory) {
  const Tensor& left = matmul.left;
  Sweep sweep = MakeSweep(matmul.output, matmul.right, matmul.bias, Window{}, memory);
  sweep.output.shape.n = 1;
  Product product{.factor_base = FloatsBefore(left, matmul.output, memory),
                  .empty_sum = EmptySum(matmul.right.shape.n),
                  .accumulate = matmul.accumulate};
  product.rows.resize(left.shape.n);
  for (int32_t row = 0; row < left.shape.n; ++row) {
    product.rows[row] = {ToOffset(left.Address(row, 0, 0, 0)),
                         ToOffset(row * matmul.output.strides.n)};
  }
  const int32_t depth = matmul.right.shape.n;
  const size_t even_terms = (depth + 1) / 2;
  product.terms.resize(depth);
  product.chain_ends = {even_terms, product.terms.size()};
  for (int32_t c = 0, k = 0; c < left.shape.c; ++c) {
    const Offset channel = ChannelOffset(left, c);
    for (int32_t w = 0; w < left.Width(c); ++w, ++k) {
      product.terms[k % 2 * even_terms + k / 2] = {channel + w,
                                                   ToOffset(k * matmul.right.strides.n)};
    }
  }
  Multiply(sweep, product);
}

// The places are the pixels of one output channel, and the rows are the output channels.
void Perform(const Convolution& convolution, ChipMemory& memory) {
  const Tensor& output = convolution.output;
  Sweep sweep = MakeSweep(output, convolution.input, convolution.bias, convolution.window, memory);
  sweep.output.shape.c = 1;
  RepeatWithinChannel(sweep.bias.tensor);
  Product product{.factor_base = FloatsBefore(convolution.weights, output, memory),
                  .accumulate = convolution.accumulate};
  for (int32_t c = 0; c < output.shape.c; ++c) {
    product.rows.push_back({ToOffset(convolution.weights.ChannelAddress(c)),
                            ChannelOffset(output, c), ChannelOffset(sweep.bias.tensor, c)});
  }
  for (int chain = 0; chain < 4; ++chain) AddChain(convolution, chain / 2, chain % 2, product);
  Multiply(sweep, product);
}

void Perform(const Pooling& pooling, ChipMemory& memory) {
  Sweep sweep = MakeSweep(pooling.output, pooling.input, pooling.bias, pooling.window, memory);
  if (pooling.weights) {
    sweep.weights = {FloatsBefore(*pooling.weights, pooling.output, memory), *pooling.weights};
  }
  RepeatWithinChannel(sweep.weights.tensor);
  RepeatWithinChannel(sweep.bias.tensor);
  SweepPooling(sweep, pooling.kind);
}

}  // namespace okk::bm1684
