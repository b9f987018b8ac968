// What a kernel asks of the two engines, as plain values. The API's many calls lower to these few
// kinds, and checking, executing and timing each read them on their own.

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>

#include "device_model/bm1684/elementwise_command.h"
#include "device_model/bm1684/tensor.h"

namespace okk::bm1684 {

// Both tensors have the same shape.
struct Copy {
  Tensor destination;
  Tensor source;
};

struct Fill {
  Tensor destination;
  uint32_t value = 0;
};

// Only `left` has missing columns: the engine computes the others' last channel in full.
struct Matmul {
  Tensor output;
  Tensor left;
  Tensor right;
  std::optional<Tensor> bias;
  int32_t columns = 0;  // As many as the kernel asked for.
  bool accumulate = false;
};

// How a window slides along one axis.
struct WindowAxis {
  int32_t size = 1;
  int32_t stride = 1;
  int32_t dilation = 1;
  int32_t padding = 0;  // Before the first element.
};

struct Window {
  WindowAxis h, w;

  int64_t taps() const { return int64_t{h.size} * w.size; }
};

struct Convolution {
  Tensor output;
  Tensor input;
  Tensor weights;  // (pairs of input channels, output channels, h, w), 8 bytes to an element.
  std::optional<Tensor> bias;  // (1, output channels, 1, 1)
  Window window;
  bool accumulate = false;
};

// Each output channel comes from a window on the same input channel.
struct Pooling {
  enum class Kind { kWeighted, kAverage, kMaximum };

  Kind kind = Kind::kWeighted;
  Tensor output;
  Tensor input;
  std::optional<Tensor> weights;  // (1, channels, h, w)
  std::optional<Tensor> bias;     // (1, channels, 1, 1)
  Window window;
};

using Command = std::variant<Copy, Fill, Matmul, Convolution, Pooling, Elementwise, FixedPoint>;

enum class Engine { kGdma, kBdc };

Engine EngineOf(const Command& command);

struct Operand {
  std::string_view name;  // For messages, such as "the left matrix".
  const Tensor* tensor = nullptr;
  bool read = false;
  bool written = false;
};

// The tensors that a command touches, its result first. Points into the command.
class Operands {
 public:
  explicit Operands(const Command& command);

  const Operand* begin() const { return operands_.data(); }
  const Operand* end() const { return operands_.data() + count_; }

  void Add(const Operand& operand) { operands_.at(count_++) = operand; }

 private:
  std::array<Operand, 8> operands_;
  size_t count_ = 0;
};

}  // namespace okk::bm1684
