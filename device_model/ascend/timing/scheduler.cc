#include "device_model/ascend/timing/scheduler.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "device_model/ascend/timing/costs.h"
#include "device_model/ascend/timing/remedies.h"
#include "device_model/ascend/timing/timeline_builder.h"
#include "device_model/ascend/timing/transfers.h"

namespace okk::ascend {
namespace {

constexpr double kNotYet = -1;

struct PipeQueue {
  struct Slot {
    const Command* command = nullptr;
    double time = 0;  // When the command was issued, and once it has started, when that was.
  };

  std::vector<Slot> ring;
  size_t issued = 0;
  size_t started = 0;
  bool in_transfer = false;
  double free = 0;  // When the next command may start.
  double done = 0;  // When all so far have their results in place.
};

// What all cores of a launch share.
struct SharedParts {
  const Timing& timing;
  Transfers transfers;
  std::optional<TimelineBuilder> timeline;
};

class CoreSchedule {
 public:
  CoreSchedule(const Stream& stream, int index, SharedParts& shared)
      : stream_(stream),
        index_(index),
        shared_(shared),
        set_times_(stream.commands.size(), kNotYet) {
    for (PipeQueue& pipe : pipes_) pipe.ring.resize(std::llround(shared.timing.queue_depth));
  }

  void Resume(double time) {
    issuer_free_ = time;
    Advance();
  }

  void OnTransferEnd(const Transfer& transfer) {
    PipeQueue& pipe = pipes_[Index(transfer.command->pipe)];
    pipe.in_transfer = false;
    pipe.free = transfer.end;
    pipe.done = std::max(pipe.done, transfer.landed);
    Advance();
  }

  bool at_barrier() const {
    return next_ < stream_.commands.size() &&
           stream_.commands[next_].operation == Operation::kBarrier;
  }

  // Once no transfer is under way: steps over the barrier, if any, and returns when the core
  // reached it or its end.
  double Arrive() {
    const int64_t instructions =
        at_barrier() ? stream_.commands[next_++].instructions : stream_.last_instructions;
    double time = issuer_free_ + static_cast<double>(instructions) * shared_.timing.instruction;
    for (const PipeQueue& pipe : pipes_) time = std::max({time, pipe.free, pipe.done});
    return time;
  }

 private:
  void Advance() {
    for (bool moved = true; moved;) {
      moved = false;
      while (IssueOne()) moved = true;
      for (PipeQueue& pipe : pipes_) {
        while (StartOne(pipe)) moved = true;
      }
    }
  }

  bool IssueOne() {
    if (next_ == stream_.commands.size() || at_barrier()) return false;
    const Command& command = stream_.commands[next_];
    PipeQueue& pipe = pipes_[Index(command.pipe)];
    if (pipe.issued - pipe.started == pipe.ring.size()) return false;
    const double ready = issuer_free_ + command.instructions * shared_.timing.instruction;
    if (shared_.timeline) shared_.timeline->AddIssue(index_, command, issuer_free_, ready);
    PipeQueue::Slot& slot = pipe.ring[pipe.issued++ % pipe.ring.size()];
    issuer_free_ = std::max(ready, slot.time);
    slot = {&command, issuer_free_};
    ++next_;
    return true;
  }

  bool StartOne(PipeQueue& pipe) {
    if (pipe.in_transfer || pipe.started == pipe.issued) return false;
    PipeQueue::Slot& slot = pipe.ring[pipe.started % pipe.ring.size()];
    const Command& command = *slot.command;
    double start = std::max(slot.time, pipe.free);
    if (command.operation == Operation::kWaitFlag) {
      if (set_times_[command.set_index] == kNotYet) return false;
      start = std::max(start, set_times_[command.set_index]);
    }
    ++pipe.started;
    slot.time = start;
    pipe.free = start;
    if (command.operation == Operation::kSetFlag) {
      set_times_[&command - stream_.commands.data()] = std::max(start, pipe.done);
    } else if (command.crosses_port()) {
      pipe.in_transfer = true;
      shared_.transfers.Start(index_, command, start);
    } else if (command.moves_data()) {
      pipe.free += LocalCycles(command, shared_.timing);
      if (shared_.timeline) shared_.timeline->AddLocal(index_, command, start, pipe.free);
    }
    return true;
  }

  const Stream& stream_;
  int index_;
  SharedParts& shared_;
  std::array<PipeQueue, kPipes> pipes_;
  std::vector<double> set_times_;  // By position in the stream.
  size_t next_ = 0;
  double issuer_free_ = 0;
};

}  // namespace

Cycles Schedule(const Recording& recording, const Spec& chip, const GlobalMemory& memory,
                Timeline* timeline) {
  SharedParts shared{chip.timing, {chip.timing, static_cast<int>(recording.streams.size())}};
  if (timeline) shared.timeline.emplace(recording, chip, memory);
  std::vector<CoreSchedule> cores;
  cores.reserve(recording.streams.size());
  for (const Stream& stream : recording.streams) cores.emplace_back(stream, cores.size(), shared);

  double time = LaunchCycles(chip, recording.cores, UsesBothKinds(recording));
  for (bool barrier = true; barrier;) {
    for (CoreSchedule& core : cores) core.Resume(time);
    while (const std::optional<Transfer> transfer = shared.transfers.FinishNext()) {
      if (timeline) shared.timeline->AddTransfer(*transfer);
      cores[transfer->core].OnTransferEnd(*transfer);
    }
    barrier = cores.front().at_barrier();
    for (CoreSchedule& core : cores) time = std::max(time, core.Arrive());
    if (barrier) time += chip.timing.barrier;
  }
  if (timeline) *timeline = shared.timeline->Finish(shared.transfers.l2(), std::llround(time));
  return std::llround(time);
}

}  // namespace okk::ascend
