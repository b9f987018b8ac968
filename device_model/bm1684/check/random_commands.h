// For tests: small commands of every kind and layout, crowded into a few places so that they
// often meet, and their bytes by the plainest possible walk.

#pragma once

#include <functional>
#include <random>
#include <utility>
#include <vector>

#include "device_model/bm1684/check/history.h"

namespace okk::bm1684 {

using Byte = std::pair<Space, int64_t>;

// In the order n, c, h, w.
void ForEachIndex(const Tensor& tensor, const std::function<void(const Dim4&)>& visit);
std::vector<Byte> BytesOf(const Tensor& tensor, const Dim4& index);
std::vector<Byte> BytesOf(const Tensor& tensor);

class RandomCommands final : public History {
 public:
  // Tensors start within `spread` bytes of each other. With `whole_words`, every element is made
  // of whole 32-bit words.
  RandomCommands(int seed, int spread, bool whole_words)
      : random_(seed), spread_(spread), whole_words_(whole_words) {}

  int Between(int low, int high) { return low + static_cast<int>(random_() % (high - low + 1)); }
  bool OneIn(int count) { return Between(1, count) == 1; }

  // Each of these three is one step.
  Command NextCommand();
  Tensor NextCpuAccess();
  void NextControlCall() { steps_.emplace_back(); }

  StepId current() const { return steps_.size() - 1; }
  std::vector<Command> CommandsOf(StepId step) const override { return steps_.at(step); }

 private:
  Dim4 Shape();
  int ElementBytes() { return whole_words_ ? 4 : 1 << Between(0, 2); }
  int64_t Offset(int alignment) { return int64_t{Between(0, spread_ / alignment)} * alignment; }
  int64_t LocalAddress(int alignment);
  Tensor Input(const Dim4& shape, int element_bytes = 4);
  Tensor Result(const Dim4& shape);
  Tensor System(const Dim4& shape, const Dim4& strides, int element_bytes);
  Tensor Moved(const Dim4& shape, int element_bytes);
  Window Sweep(const Dim4& input, Dim4& output);

  Command RandomCopy();
  Command RandomMatmul();
  Command RandomConvolution();
  Command RandomPooling();
  Command RandomElementwise();
  Command RandomFixedPoint();

  std::mt19937 random_;
  int spread_;
  bool whole_words_;
  std::vector<std::vector<Command>> steps_;
};

}  // namespace okk::bm1684
