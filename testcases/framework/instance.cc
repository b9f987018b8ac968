#include "testcases/framework/instance.h"

#include <algorithm>
#include <span>
#include <stdexcept>

#include "testcases/framework/inputs/random_inputs.h"

namespace okk {
namespace {

GlobalMemory PlaceTensors(const std::vector<TensorSpec>& tensors) {
  std::vector<Buffer> buffers;
  buffers.reserve(tensors.size());
  for (const TensorSpec& tensor : tensors) {
    buffers.push_back({.name = tensor.name, .bytes = tensor.bytes(), .writable = buffers.empty()});
  }
  return GlobalMemory(std::move(buffers));
}

template <class T>
void AppendBytes(const T& value, std::vector<std::byte>& bytes) {
  for (const std::byte byte : std::as_bytes(std::span(&value, 1))) bytes.push_back(byte);
}

}  // namespace

Instance::Instance(const Problem& problem, const Shape& shape)
    : shape_(shape), tensors_(problem.Tensors(shape)), memory_(PlaceTensors(tensors_)) {}

Instance::Instance(const Problem& problem, const Shape& shape, const Seed& seed, Rules rules)
    : Instance(problem, shape) {
  seed_ = seed;
  FillInputs();
  reference_ = problem.Solve(shape, memory_, rules);
}

int64_t Instance::MemoryNeed(const Problem& problem, const Shape& shape) {
  return problem.HostBytes(shape);
}

Launch Instance::PrepareLaunch(CodeAddress entry) {
  if (seed_) {
    const std::span<std::byte> output = memory_.Contents<std::byte>(0);
    std::fill(output.begin(), output.end(), kUnwrittenByte);
  }
  Launch launch{.entry = entry, .memory = &memory_};
  for (const int32_t value : shape_) AppendBytes(value, launch.argument);
  for (const Buffer& buffer : memory_.buffers()) AppendBytes(buffer.address, launch.argument);
  return launch;
}

void Instance::Rebuild() {
  memory_ = PlaceTensors(tensors_);
  FillInputs();
}

Comparison Instance::Compare() const {
  if (!seed_) throw std::logic_error("an instance without data has no reference");
  return okk::Compare(tensors_[0], memory_.Contents<const std::byte>(0), reference_);
}

void Instance::FillInputs() {
  if (!seed_) return;
  memory_.UseScratchPages();
  for (uint32_t index = 1; index < tensors_.size(); ++index) {
    const RandomStream stream{*seed_, index, tensors_[index].magnitude};
    if (tensors_[index].type == ElementType::kFloat16) {
      FillUniform(stream, memory_.Contents<HalfBits>(index));
    } else {
      FillUniform(stream, memory_.Contents<float>(index));
    }
  }
}

}  // namespace okk
