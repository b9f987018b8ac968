// Matmul, convolution and pooling.

#include <fmt/core.h>

#include "device_model/bm1684/api/api.h"
#include "device_model/bm1684/api/arguments.h"

namespace okk::bm1684 {
namespace {

constexpr int32_t kMaxImageSide = 2047;
constexpr int32_t kMaxWindowStep = 15;  // Padding, stride and dilation have four bits each.
constexpr int32_t kMaxConvolutionStride = 524287;
constexpr int kPairBytes = 2 * sizeof(float);

struct Dim2 {
  int32_t h = 1, w = 1;
};

struct Padding {
  int32_t top = 0, bottom = 0, left = 0, right = 0;
};

std::string ToString(const Dim2& pair) { return fmt::format("{{{}, {}}}", pair.h, pair.w); }

std::string ToString(const Padding& padding) {
  return fmt::format("{{{}, {}, {}, {}}}", padding.top, padding.bottom, padding.left,
                     padding.right);
}

int64_t AlignedAddress(std::string_view name, LocalAddress address) {
  return CheckedLocalAddress(name, address, kLocalAlignment);
}

void Multiply(Issuer& chip, LocalAddress output, LocalAddress left, LocalAddress right,
              LocalAddress bias, int32_t rows, int32_t depth, int32_t columns, int32_t left_width,
              int32_t right_width, bool using_bias, bool accumulate) {
  RequireRange("left_rows", rows, 1, kMaxExtent);
  RequireRange("left_cols_per_channel", left_width, 1, kMaxExtent);
  RequireRange("right_cols_per_channel", right_width, 1, kMaxExtent);
  RequireRange("left_cols", depth, 1, int64_t{kMaxChannels} * left_width);
  RequireRange("right_cols", columns, 1, int64_t{kMaxChannels} * right_width);
  const auto full_columns = static_cast<int32_t>(RoundUp(columns, right_width));
  const auto like_right = [&](std::string_view name, LocalAddress address, int32_t height) {
    return LocalMatrix(AlignedAddress(name, address), height, full_columns, right_width);
  };
  Matmul matmul{.output = like_right("output_addr", output, rows),
                .left = LocalMatrix(AlignedAddress("left_addr", left), rows, depth, left_width),
                .right = like_right("right_addr", right, depth),
                .columns = columns,
                .accumulate = accumulate};
  if (using_bias) matmul.bias = like_right("bias_addr", bias, 1);
  chip.Issue(matmul);
}

// Returns how many places the window takes along the axis.
int32_t CheckedPlaces(const WindowAxis& axis, int32_t input, int32_t padding_after,
                      std::string_view padded_name, std::string_view span_name) {
  const int32_t padded = axis.padding + input + padding_after;
  const int32_t span = (axis.size - 1) * axis.dilation + 1;
  RequireRange(padded_name, padded, 1, kMaxImageSide);
  RequireRange(span_name, span, 1, padded);
  return (padded - span) / axis.stride + 1;
}

struct Sweep {
  Window window;
  Dim4 output_shape;
};

Sweep CheckedSweep(const Dim4& shape, Dim2 kernel, const Padding& padding, Dim2 stride,
                   Dim2 dilation, int32_t max_channels = kMaxChannels) {
  RequireShape("input_shape", shape, {kMaxExtent, max_channels, kMaxImageSide, kMaxImageSide});
  RequireRange("kernel_h", kernel.h, 1, kMaxImageSide);
  RequireRange("kernel_w", kernel.w, 1, kMaxImageSide);
  RequireRange("padding->top", padding.top, 0, kMaxWindowStep);
  RequireRange("padding->bottom", padding.bottom, 0, kMaxWindowStep);
  RequireRange("padding->left", padding.left, 0, kMaxWindowStep);
  RequireRange("padding->right", padding.right, 0, kMaxWindowStep);
  RequireRange("stride->h", stride.h, 1, kMaxWindowStep);
  RequireRange("stride->w", stride.w, 1, kMaxWindowStep);
  RequireRange("dilation->h", dilation.h, 1, kMaxWindowStep);
  RequireRange("dilation->w", dilation.w, 1, kMaxWindowStep);
  const Window window{{kernel.h, stride.h, dilation.h, padding.top},
                      {kernel.w, stride.w, dilation.w, padding.left}};
  return {window,
          {shape.n, shape.c,
           CheckedPlaces(window.h, shape.h, padding.bottom, "the padded height",
                         "the dilated kernel's height"),
           CheckedPlaces(window.w, shape.w, padding.right, "the padded width",
                         "the dilated kernel's width")}};
}

Tensor ChannelBias(LocalAddress address, int32_t channels) {
  return CompactTensor(CheckedLocalAddress("bias_addr", address), {1, channels, 1, 1});
}

void Convolve(Issuer& chip, LocalAddress output, LocalAddress input, LocalAddress weights,
              LocalAddress bias, const Dim4& shape, int32_t output_channels, int32_t kernel_h,
              int32_t kernel_w, OptionalStrides input_strides, const Dim4& weight_strides,
              bool using_bias, bool accumulate, std::optional<Padding> padding,
              std::optional<Dim2> stride, std::optional<Dim2> dilation) {
  Sweep sweep = CheckedSweep(shape, {kernel_h, kernel_w}, padding.value_or(Padding{}),
                             stride.value_or(Dim2{}), dilation.value_or(Dim2{}));
  RequireRange("output_c", output_channels, 1, kMaxChannels);
  sweep.output_shape.c = output_channels;
  RequireRange("kernel_stride->n", weight_strides.n, 0, kMaxConvolutionStride);
  RequireRange("kernel_stride->c", weight_strides.c, 0, kMaxConvolutionStride);
  if (input_strides) {
    RequireRange("input_stride->n", input_strides->n, 0, kMaxConvolutionStride);
    RequireRange("input_stride->c", input_strides->c, 0, kMaxConvolutionStride);
  }
  if (!input_strides) RequireAligned("input_addr without input_stride", input, kLocalAlignment);
  const Dim4 weight_shape{(shape.c + 1) / 2, output_channels, kernel_h, kernel_w};
  Convolution convolution{
      .output = LocalTensor(AlignedAddress("output_addr", output), sweep.output_shape),
      .input = LocalTensor(CheckedLocalAddress("input_addr", input), shape, input_strides),
      .weights = LocalTensor(CheckedLocalAddress("weight_addr", weights, kPairBytes), weight_shape,
                             weight_strides, kPairBytes),
      .window = sweep.window,
      .accumulate = accumulate};
  if (using_bias) convolution.bias = ChannelBias(bias, output_channels);
  chip.Issue(convolution);
}

Pooling MakePooling(Pooling::Kind kind, LocalAddress output, LocalAddress input, const Dim4& shape,
                    const Sweep& sweep) {
  return {.kind = kind,
          .output = LocalTensor(AlignedAddress("output_addr", output), sweep.output_shape),
          .input = LocalTensor(AlignedAddress("input_addr", input), shape),
          .window = sweep.window};
}

void ConvolveDepthwise(Issuer& chip, LocalAddress output, LocalAddress input, LocalAddress weights,
                       LocalAddress bias, const Dim4& shape, int32_t kernel_h, int32_t kernel_w,
                       bool using_bias, std::optional<Padding> padding, std::optional<Dim2> stride,
                       std::optional<Dim2> dilation) {
  const Sweep sweep = CheckedSweep(shape, {kernel_h, kernel_w}, padding.value_or(Padding{}),
                                   stride.value_or(Dim2{}), dilation.value_or(Dim2{}));
  Pooling pooling = MakePooling(Pooling::Kind::kWeighted, output, input, shape, sweep);
  pooling.weights =
      CompactTensor(CheckedLocalAddress("weight_addr", weights), {1, shape.c, kernel_h, kernel_w});
  if (using_bias) pooling.bias = ChannelBias(bias, shape.c);
  chip.Issue(pooling);
}

// The firmware also takes each image apart.
void PoolInPieces(Issuer& chip, const Pooling& whole) {
  for (int32_t n = 0; n < whole.input.shape.n; ++n) {
    for (int32_t c = 0; c < whole.input.shape.c; c += kChannelsOfPiece) {
      Pooling command = whole;
      for (Tensor* tensor : {&command.input, &command.output}) {
        const Tensor piece = PieceOf(*tensor, c);
        *tensor = LocalTensor(piece.Address(n, 0, 0, 0),
                              {1, piece.shape.c, piece.shape.h, piece.shape.w});
      }
      chip.Issue(command);
    }
  }
}

template <Pooling::Kind Kind>
void Pool(Issuer& chip, LocalAddress output, LocalAddress input, const Dim4& shape,
          int32_t kernel_h, int32_t kernel_w, std::optional<Padding> padding,
          std::optional<Dim2> stride) {
  const Sweep sweep = CheckedSweep(shape, {kernel_h, kernel_w}, padding.value_or(Padding{}),
                                   stride.value_or(Dim2{}), {}, kMaxSplitChannels);
  const Pooling whole = MakePooling(Kind, output, input, shape, sweep);
  if (shape.c > kMaxChannels) return PoolInPieces(chip, whole);
  chip.Issue(whole);
}

}  // namespace

void AddNetworkCalls(Api& api) {
  api.Add("okk_bdc_matmul", Multiply);
  api.Add("okk_bdc_conv2d", Convolve);
  api.Add("okk_bdc_depthwise2d", ConvolveDepthwise);
  api.Add("okk_bdc_avg_pool2d", Pool<Pooling::Kind::kAverage>);
  api.Add("okk_bdc_max_pool2d", Pool<Pooling::Kind::kMaximum>);
}

}  // namespace okk::bm1684
