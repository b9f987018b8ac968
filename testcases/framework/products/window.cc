#include "testcases/framework/products/window.h"

#include <algorithm>
#include <span>

#include "base/arithmetic.h"

namespace okk {
namespace {

constexpr size_t kSettingFields = 10;

WindowUse UseOfAxis(const WindowAxis& axis) {
  WindowUse use{0, 0, 0};
  std::vector<bool> used(axis.size);
  for (int64_t tap = 0; tap < axis.kernel; ++tap) {
    const IndexRange outputs = axis.OutputsOnImage(tap);
    use.taps += outputs.size > 0;
    use.products += outputs.size;
    for (int64_t i = outputs.start; i < outputs.end(); ++i) used[axis.Input(i, tap)] = true;
  }
  use.inputs = std::count(used.begin(), used.end(), true);
  return use;
}

// One row of the patch matrix. `plane` is its channel of the first image.
void ReadPatchRow(const Window& window, const float* plane, int64_t image_stride, int64_t tap,
                  IndexRange outputs, float* out) {
  const WindowAxis& across = window.columns;
  const int64_t height = window.rows.Outputs();
  const int64_t width = across.Outputs();
  const int64_t tap_y = tap / across.kernel;
  const int64_t tap_x = tap % across.kernel;
  const IndexRange on_image = across.OutputsOnImage(tap_x);
  plane += outputs.start / (height * width) * image_stride;
  int64_t y = outputs.start / width % height;
  int64_t x = outputs.start % width;
  std::fill_n(out, outputs.size, 0);
  for (int64_t done = 0; done < outputs.size; done += width - x, x = 0) {
    const int64_t input_y = window.rows.Input(y, tap_y);
    const int64_t first = std::max(x, on_image.start);
    const int64_t count = std::min(x + outputs.size - done, on_image.end()) - first;
    if (input_y >= 0 && input_y < window.rows.size && count > 0) {
      const float* from = plane + input_y * across.size + across.Input(first, tap_x);
      float* to = out + done + first - x;
      if (across.stride == 1) {
        std::copy_n(from, count, to);
      } else {
        for (int64_t i = 0; i < count; ++i) to[i] = from[i * across.stride];
      }
    }
    if (++y == height) {
      y = 0;
      plane += image_stride;
    }
  }
}

}  // namespace

int64_t WindowAxis::Outputs() const {
  const int64_t extent = (kernel - 1) * dilation + 1;
  const int64_t padded = size + pad_before + pad_after;
  return (padded - extent) / stride + 1;
}

IndexRange WindowAxis::OutputsOnImage(int64_t tap) const {
  const auto outputs_before = [&](int64_t input) {
    return std::min(CeilDiv(std::max<int64_t>(input - Input(0, tap), 0), stride), Outputs());
  };
  const int64_t start = outputs_before(0);
  return {start, outputs_before(size) - start};
}

Window::Window(const Shape& shape) {
  const std::span<const int32_t> field = std::span(shape).last(2 + kSettingFields);
  rows = {field[0], field[2], field[4], field[5], field[8], field[10]};
  columns = {field[1], field[3], field[6], field[7], field[9], field[11]};
}

WindowUse Window::Use() const {
  const WindowUse down = UseOfAxis(rows);
  const WindowUse across = UseOfAxis(columns);
  return {down.inputs * across.inputs, down.taps * across.taps, down.products * across.products};
}

SumLayout Window::Sums(int64_t channels, int64_t images) const {
  SumLayout layout{.terms = channels * taps(), .terms_present = channels, .columns = images};
  for (const WindowAxis& axis : {rows, columns}) {
    std::vector<int64_t> taps_of_output(axis.Outputs());
    int64_t fewest_outputs = axis.Outputs();
    for (int64_t tap = 0; tap < axis.kernel; ++tap) {
      const IndexRange outputs = axis.OutputsOnImage(tap);
      for (int64_t output = outputs.start; output < outputs.end(); ++output)
        ++taps_of_output[output];
      if (outputs.size > 0) fewest_outputs = std::min(fewest_outputs, outputs.size);
    }
    const int64_t most_taps = std::ranges::max(taps_of_output);
    layout.terms_present *= most_taps;
    layout.columns *=
        std::min<int64_t>(fewest_outputs, std::ranges::count(taps_of_output, most_taps));
  }
  return layout;
}

BlockReader Window::PatchReader(const float* images, int64_t channels, int64_t image_stride) const {
  return [=, window = *this](IndexRange terms, IndexRange outputs, float* out, int64_t stride) {
    for (int64_t term = terms.start; term < terms.end(); ++term, out += stride) {
      const float* plane = images + term % channels * window.inputs();
      ReadPatchRow(window, plane, image_stride, term / channels, outputs, out);
    }
  };
}

}  // namespace okk
