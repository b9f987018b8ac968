#include "device_model/bm1684/check/races.h"

#include <algorithm>

namespace okk::bm1684 {
namespace {

// Calls visit(word, bits) for the words of an offset map that the range touches.
template <class Visit>
void ForEachMapWord(const ByteRange& offsets, Visit visit) {
  const bool in_one_npu = offsets.begin >= 0 && offsets.end <= kNpuBytes;
  const uint64_t first = in_one_npu ? offsets.begin / kLocalAlignment : 0;
  const uint64_t last = ((in_one_npu ? offsets.end : kNpuBytes) - 1) / kLocalAlignment;
  uint64_t bits = UINT64_MAX << first % 64;
  for (uint64_t word = first / 64; word < last / 64; ++word, bits = UINT64_MAX) visit(word, bits);
  visit(last / 64, bits & UINT64_MAX >> (63 - last % 64));
}

bool RunsOn(const Command& command, std::optional<Engine> engine) {
  return !engine || EngineOf(command) == engine;
}

}  // namespace

void RaceDetector::OffsetMap::Mark(const ByteRange& offsets) {
  ForEachMapWord(offsets, [this](uint64_t word, uint64_t bits) { words_[word] |= bits; });
}

bool RaceDetector::OffsetMap::Meets(const ByteRange& offsets) const {
  uint64_t shared = 0;
  ForEachMapWord(offsets, [&](uint64_t word, uint64_t bits) { shared |= words_[word] & bits; });
  return shared != 0;
}

void RaceDetector::Footprint::Restart(StepId step) {
  next_step_ = step;
  if (read_) read_->Clear();
  if (written_) written_->Clear();
}

void RaceDetector::Footprint::CatchUp(StepId step) {
  for (; next_step_ < step; ++next_step_) {
    for (const Command& command : history_.CommandsOf(next_step_)) {
      if (!RunsOn(command, engine_)) continue;
      for (const Operand& operand : Operands(command)) {
        if (operand.tensor->space != space_) continue;
        std::optional<ByteSet>& bytes = operand.written ? written_ : read_;
        if (!bytes) bytes.emplace(space_, size_);
        bytes->Insert(*operand.tensor);
      }
    }
  }
}

std::optional<Clash> RaceDetector::Footprint::Meet(StepId step, const Operand& operand) {
  CatchUp(step);
  for (const bool wrote : {true, false}) {
    const std::optional<ByteSet>& bytes = wrote ? written_ : read_;
    if (!bytes || !(wrote || operand.written)) continue;
    if (const std::optional<int64_t> address = bytes->FindShared(*operand.tensor)) {
      return Clash{operand, wrote, engine_, *address};
    }
  }
  return std::nullopt;
}

RaceDetector::RaceDetector(const History& history, int64_t global_bytes)
    : history_(history),
      global_bytes_(global_bytes),
      engines_{{{Footprint(history, Space::kLocal, kLocalBytes, Engine::kGdma)},
                {Footprint(history, Space::kLocal, kLocalBytes, Engine::kBdc)}}} {
  for (const Region& region : kRegions) {
    unpolled_.emplace_back(history, region.space, SizeOf(region.space), std::nullopt);
  }
}

void RaceDetector::StartParallel(StepId step) {
  region_start_ = step;
  for (EngineInRegion& engine : engines_) {
    engine.footprint.Restart(step);
    engine.used = engine.written = {};
  }
}

void RaceDetector::Poll(StepId step) {
  last_unpolled_.reset();
  for (Footprint& footprint : unpolled_) footprint.Restart(step);
}

std::optional<Clash> RaceDetector::Issue(StepId step, Engine engine, const Operands& operands) {
  last_unpolled_ = step;
  std::optional<Clash> clash;
  if (!region_start_) return clash;
  EngineInRegion& own = engines_[engine == Engine::kBdc];
  EngineInRegion& other = engines_[engine != Engine::kBdc];
  for (const Operand& operand : operands) {
    if (operand.tensor->space != Space::kLocal) continue;  // BDC reaches nothing else.
    const ByteRange offsets = operand.tensor->NpuOffsets();
    own.used.Mark(offsets);
    if (operand.written) own.written.Mark(offsets);
    if (!clash && (operand.written ? other.used : other.written).Meets(offsets)) {
      clash = other.footprint.Meet(step, operand);
    }
  }
  return clash;
}

std::optional<Clash> RaceDetector::AccessFromCpu(StepId step, const Operand& operand) {
  if (!last_unpolled_) return std::nullopt;
  return unpolled_[static_cast<int>(operand.tensor->space)].Meet(step, operand);
}

Race RaceDetector::Trace(StepId step, const Clash& clash) const {
  const Tensor& later = *clash.later.tensor;
  const auto is_earlier = [&](const Command& command, const Operand& operand) {
    return RunsOn(command, clash.earlier_engine) && operand.written == clash.earlier_wrote &&
           HasByte(*operand.tensor, later.space, clash.address);
  };
  Race race{history_.FindLast(step, is_earlier).value(), clash.address};
  ByteSet earlier_bytes(later.space, SizeOf(later.space));
  ByteSet later_bytes(later.space, SizeOf(later.space));
  earlier_bytes.Insert(race.earlier.tensor);
  later_bytes.Insert(later);
  later_bytes.ForEachRange([&](const ByteRange& range) {
    earlier_bytes.ForEachRun(range, true, [&race](const ByteRange& shared) {
      race.first_address = std::min(race.first_address, shared.begin);
      race.bytes += shared.end - shared.begin;
    });
  });
  return race;
}

}  // namespace okk::bm1684
