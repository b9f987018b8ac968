#include "testcases/framework/instance.h"

#include <algorithm>
#include <span>
#include <stdexcept>
#include <utility>

#include "base/parallel.h"
#include "testcases/framework/inputs/random_inputs.h"

namespace okk {
namespace {

// Hides what the memory held before. In fp32 and fp16 it makes a NaN.
constexpr std::byte kPoison{0xFF};

template <class T>
void AppendBytes(const T& value, std::vector<std::byte>& bytes) {
  for (const std::byte byte : std::as_bytes(std::span(&value, 1))) bytes.push_back(byte);
}

}  // namespace

std::vector<InputSet> InputSetsUnder(Rules rules, const Problem& problem, const Shape& shape) {
  return rules == Rules::kStrict ? problem.InputSets(shape) : std::vector<InputSet>(1);
}

Instance::Instance(const Problem& problem, const Shape& shape, std::unique_ptr<Context> context)
    : problem_(problem),
      shape_(shape),
      tensors_(problem.Tensors(shape)),
      context_(std::move(context)) {
  Allocate();
}

void Instance::Fill(const Seed& seed, Rules rules, size_t set, Tolerances wanted) {
  filling_ = {seed, rules, static_cast<uint32_t>(set),
              InputSetsUnder(rules, problem_, shape_).at(set), wanted};
  if (damaged_) Rebuild();
  DrawInputs();
  Solve();
}

void Instance::Solve() {
  references_.clear();  // First, so that the new ones can have their pages.
  std::vector<Reference> solved = problem_.Solve(shape_, CurrentInputs(), filling_->rules);
  for (size_t next = 0; const TensorSpec& tensor : tensors_) {
    references_.push_back(HoldsResult(tensor.role) ? std::move(solved.at(next++)) : Reference());
  }
}

RunResult Instance::Run(const Program& program, CodeAddress entry, const RunOptions& options) {
  if (filling_) UndoLastRun();
  KernelCall call{program, entry};
  for (const int32_t value : shape_) AppendBytes(value, call.argument);
  for (const Buffer& buffer : context_->memory().buffers())
    AppendBytes(buffer.address, call.argument);
  ran_ = damaged_ = true;  // In case the launch throws.
  RunResult result = context_->Launch(call, options);
  damaged_ = result.wrote_outside_outputs;
  // A kernel must not choose its own answer by changing the inputs.
  if (damaged_ &&
      (ReferenceReadsInputs() || std::ranges::any_of(references_, &Reference::too_strict)))
    DrawInputs();
  return result;
}

Comparison Instance::Compare() {
  if (!filling_) throw std::logic_error("an instance without inputs has no reference");
  Comparison all;
  for (size_t index = 0; index < tensors_.size(); ++index) {
    if (!HoldsResult(tensors_[index].role)) continue;
    const Buffer& buffer = context_->memory().buffers()[index];
    if (references_[index].too_strict()) {
      if (buffer.written.all() && AllRight(View(index), references_[index])) continue;
      filling_->wanted = Tolerances::kExact;
      Solve();
    }
    const Comparison one = okk::Compare(View(index), buffer.written, references_[index]);
    if (one.passed()) continue;
    if (one.first_stored && !all.first_stored)
      all.first_stored = {one.first_stored->name, buffer.address + one.first_stored->byte};
    all.message += (all.passed() ? "" : "\n") + one.message;
    all.wrong += one.wrong;
  }
  return all;
}

TensorView Instance::View(size_t tensor) const {
  const GlobalMemory& memory = context_->memory();
  return {&tensors_.at(tensor), memory.Contents(memory.buffers()[tensor])};
}

void Instance::Allocate() {
  std::vector<Buffer> buffers;
  buffers.reserve(tensors_.size());
  for (const TensorSpec& tensor : tensors_)
    buffers.push_back({tensor.name, tensor.bytes(), tensor.role});
  context_->Allocate(std::move(buffers));
  on_scratch_pages_ = false;
}

void Instance::Rebuild() {
  context_->Reset();
  Allocate();
  damaged_ = false;
}

Inputs Instance::CurrentInputs() const {
  Inputs inputs{.draw = filling_->set.draw, .wanted = filling_->wanted};
  for (size_t index = 0; index < tensors_.size(); ++index) {
    if (HoldsInput(tensors_[index].role)) inputs.tensors.push_back(View(index));
  }
  return inputs;
}

void Instance::DrawInputs() {
  if (!std::exchange(on_scratch_pages_, true)) context_->memory().UseScratchPages();
  const auto& [seed, rules, number, set, wanted] = *filling_;
  for (uint32_t index = 0; index < tensors_.size(); ++index) {
    if (!HoldsInput(tensors_[index].role)) continue;
    FillRandomly(View(index), {seed, index, number}, set.draw);
    Buffer& buffer = context_->memory().buffers()[index];
    buffer.written.Add({0, buffer.bytes});
  }
  if (set.rewrite) set.rewrite(CurrentInputs());
  prepared_ = problem_.Prepare(shape_, CurrentInputs());
  ran_ = false;
}

bool Instance::ReferenceReadsInputs() const {
  return std::ranges::any_of(references_, &Reference::reads_inputs);
}

void Instance::UndoLastRun() {
  const bool updates_in_place =
      std::ranges::count(tensors_, Role::kInputOutput, &TensorSpec::role) > 0;
  if (damaged_ || (ran_ && updates_in_place)) {
    if (damaged_) Rebuild();
    DrawInputs();
    // They may have moved, and an author's code need not prepare the same ones twice.
    if (ReferenceReadsInputs() || prepared_) Solve();
  }
  GlobalMemory& memory = context_->memory();
  for (Buffer& buffer : memory.buffers()) {
    if (HoldsInput(buffer.role)) continue;
    ParallelFill(memory.Contents(buffer), kPoison);
    buffer.written = WrittenBytes(buffer.bytes);
  }
}

}  // namespace okk
