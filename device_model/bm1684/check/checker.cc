#include "device_model/bm1684/check/checker.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "device_model/bm1684/check/cautions.h"
#include "device_model/bm1684/check/wording.h"
#include "device_model/bm1684/kit/firmware_room.h"

namespace okk::bm1684 {
namespace {

std::string_view NameOf(Engine engine) { return engine == Engine::kGdma ? "GDMA" : "BDC"; }
std::string_view Verb(bool writes) { return writes ? "write" : "read"; }

// Around the buffers that are unwritten or may become so. Large inputs usually lie outside.
ByteRange TrackedRange(const GlobalMemory& global) {
  ByteRange tracked;
  for (const Buffer& buffer : global.buffers()) {
    if (!buffer.writable() && buffer.written.all()) continue;
    tracked = {tracked.end == 0 ? OffsetsOf(buffer).begin : tracked.begin, OffsetsOf(buffer).end};
  }
  return tracked;
}

}  // namespace

Checker::Checker(const StepLog& steps, const GlobalMemory& global, const RunOptions& options,
                 Budget& budget)
    : steps_(steps),
      global_(global),
      findings_(steps, options.tolerate_hazards),
      bounds_(global, findings_),
      races_(steps, global.reach() - GlobalMemory::kStart) {
  if (options.timing_only) return;
  unwritten_.emplace(TrackedRange(global), budget);
  int64_t gap = 0;  // What lies between the buffers counts as written, as it does around them.
  for (const Buffer& buffer : global.buffers()) {
    const ByteRange offsets = OffsetsOf(buffer);
    unwritten_->StartWritten({gap, offsets.begin});
    buffer.written.ForEachRun([&](const ByteRange& run) {
      unwritten_->StartWritten({offsets.begin + run.begin, offsets.begin + run.end});
    });
    gap = offsets.end;
  }
}

void Checker::NoteWrittenBytes(GlobalMemory& global) const {
  if (!unwritten_) return;
  for (Buffer& buffer : global.buffers()) {
    if (buffer.written.all()) continue;
    const ByteRange offsets = OffsetsOf(buffer);
    unwritten_->ForEachStored(offsets, [&](const ByteRange& run) {
      buffer.written.Add({run.begin - offsets.begin, run.end - offsets.begin});
    });
  }
}

TensorDump::State Checker::StateOf(const ByteRange& bytes) const {
  const StepId next = steps_.current() + 1;
  const std::optional<TaintedBytes> taint = unwritten_->LoadFromCpu(
      next,
      SystemTensor(Space::kLocal, bytes.begin, {}, {}, static_cast<int>(bytes.end - bytes.begin)));
  if (!taint) return TensorDump::State::kWritten;
  return taint->origin.reader() == next ? TensorDump::State::kUnwritten
                                        : TensorDump::State::kTainted;
}

void Checker::BeginCall(std::string_view name) {
  if (std::exchange(has_called_, true) || name == "okk_initialize") return;
  findings_.Add(Hazard::kUninitialised,
                [] { return "okk_initialize must come before this call, as the manual requires"; });
}

void Checker::NoteHeapSize(int64_t bytes) {
  if (bytes <= kHeapRoom || std::exchange(heap_has_overflowed_, true)) return;
  findings_.Add(Caution::kLargeHeap, [&] {
    return fmt::format("the heap grows to {}, but the chip's firmware has only {} KiB of heap",
                       Bytes(bytes), kHeapRoom / kKiB);
  });
}

void Checker::TolerateAssertion(const std::string& cause) {
  findings_.Add(Caution::kFailedAssertion, [&] { return cause; });
}

void Checker::CheckOperands(const Command& command) {
  AddCautions(command, findings_);
  bounds_.Check(command);
}

void Checker::AccessFromCpu(const Tensor& element, bool is_store) {
  const StepId step = steps_.current();
  const Operand operand{"the CPU's access", &element, !is_store, is_store};
  bounds_.Check(operand);
  if (const std::optional<Clash> clash = races_.AccessFromCpu(step, operand)) {
    findings_.Add(Hazard::kRace, [&] { return ExplainRace(*clash, std::nullopt); });
  }
  if (!unwritten_) return;
  if (is_store) {
    unwritten_->StoreFromCpu(element);
  } else if (const std::optional<TaintedBytes> loaded = unwritten_->LoadFromCpu(step, element)) {
    findings_.Add(Hazard::kUnwritten, [&] { return ExplainTaintedLoad(*loaded); });
  }
}

void Checker::Issue(const Command& command) {
  const Operands operands(command);
  const Engine engine = EngineOf(command);
  if (const std::optional<Clash> clash = races_.Issue(steps_.current(), engine, operands)) {
    findings_.Add(Hazard::kRace, [&] { return ExplainRace(*clash, engine); });
  }
  if (unwritten_) unwritten_->Issue(steps_.current(), command, operands);
}

void Checker::Return() {
  if (const std::optional<StepId> start = races_.region_start()) {
    findings_.Add(Hazard::kUnfinished, *start, [] {
      return "the kernel returns inside this parallel region; end it with okk_parallel_end, then "
             "call okk_poll";
    });
  } else if (const std::optional<StepId> last = races_.last_unpolled()) {
    findings_.Add(Hazard::kUnfinished, *last, [] {
      return "the kernel returns without okk_poll after this call, so the host may read the "
             "output before it is complete";
    });
  }
  if (!unwritten_) return;
  for (const Buffer& buffer : global_.buffers()) {
    if (!HoldsResult(buffer.role)) continue;
    if (const auto output = unwritten_->FindInOutput(steps_.current(), OffsetsOf(buffer))) {
      findings_.Add(Hazard::kUnwritten, output->origin.reader(),
                    [&] { return ExplainTaintedOutput(*output); });
    }
  }
}

std::string Checker::ExplainRace(const Clash& clash, std::optional<Engine> engine) const {
  const Race race = races_.Trace(steps_.current(), clash);
  const Operand& later = clash.later;
  const std::string_view verb = Verb(!(later.read && clash.earlier_wrote));
  const std::string here =
      engine ? fmt::format("{} {}s them here as {}, and in the same parallel region",
                           NameOf(*engine), verb, later.name)
             : fmt::format("the CPU {}s them here, with no okk_poll since", verb);
  return fmt::format("race ({} after {}) on {}, the first at {}: {} {} {}s them as {} at {}\n{}",
                     verb, Verb(clash.earlier_wrote), Bytes(race.bytes),
                     Place(later.tensor->space, race.first_address, global_), here,
                     NameOf(race.earlier.engine), Verb(clash.earlier_wrote), race.earlier.name,
                     steps_.PlaceOf(race.earlier.step),
                     steps_.Message(race.earlier.step, "the earlier access"));
}

std::string Checker::ExplainTaintedLoad(const TaintedBytes& loaded) const {
  const std::string bytes = fmt::format("{} at {}", Bytes(loaded.bytes),
                                        Place(loaded.space, loaded.first_address, global_));
  const StepId reader = loaded.origin.reader();
  if (reader == steps_.current()) return "the CPU loads unwritten memory: " + bytes;
  return fmt::format("the CPU loads {} that depend on unwritten memory. That is read {}, at {}\n{}",
                     bytes, FirstRead(loaded.origin), steps_.PlaceOf(reader),
                     steps_.Message(reader, "the read"));
}

std::string Checker::ExplainTaintedOutput(const TaintedBytes& output) const {
  const auto stores_it = [&](const Command&, const Operand& operand) {
    return operand.written && HasByte(*operand.tensor, output.space, output.first_address);
  };
  const StepId store = steps_.FindLast(steps_.current(), stores_it).value().step;
  return fmt::format(
      "unwritten memory reaches {} of the output. This call reads it {}. What depends on it is "
      "stored to {} {}",
      Bytes(output.bytes), FirstRead(output.origin),
      Place(output.space, output.first_address, global_),
      store == output.origin.reader()
          ? "by this call"
          : fmt::format("at {}\n{}", steps_.PlaceOf(store), steps_.Message(store, "the store")));
}

std::string Checker::FirstRead(Origin origin) const {
  const auto reads_it = [&](const Command&, const Operand& operand) {
    return operand.read && HasByte(*operand.tensor, origin.space(), origin.address());
  };
  const PastAccess read = steps_.FindLast(origin.reader() + 1, reads_it).value();
  return fmt::format("as {}, from {}", read.written ? "the old sum that it adds to" : read.name,
                     Place(origin.space(), origin.address(), global_));
}

}  // namespace okk::bm1684
