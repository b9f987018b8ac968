#include "device_model/bm1684/timing/timer.h"

#include <algorithm>
#include <cmath>

#include "device_model/bm1684/timing/event_details.h"
#include "device_model/timeline/event_limit.h"

namespace okk::bm1684 {
namespace {

enum TrackNumber { kCpuTrack, kGdmaTrack, kBdcTrack };

// What starting up or passing arguments takes, in even the plainest kernel.
constexpr int kInstructionsBeforeACall = 100;

}  // namespace

Timer::Timer(const Timing& timing, Timeline* timeline, Trace* trace)
    : timing_(timing), timeline_(timeline), trace_(trace), clock_(timing) {
  if (!timeline_) return;
  *timeline_ = {.tracks = {{"CPU", Track::Role::kControl},
                           {"GDMA", Track::Role::kTransfer},
                           {"BDC", Track::Role::kCompute}},
                .scratchpads = {{"local memory", kNpuBytes, kBanks}},
                .unit_name = "NPU",
                .units = kNpus,
                .launch = std::llround(timing.launch)};
}

void Timer::Watch(const GlobalMemory& global) {
  if (!timeline_) return;
  earlier_.emplace(global);
  for (const Buffer& buffer : global.buffers()) timeline_->buffers.push_back(buffer.name);
}

void Timer::Reach(const CpuProgress& progress, std::string_view step_name) {
  progress_ = progress;
  step_name_ = step_name;
}

void Timer::Issue(const Command& command) {
  const Demand demand = DemandOf(command);
  const StepTimes times = Take(Step::Kind::kCommand, &demand);
  if (!timeline_) return;
  Event& event = AddEvent(demand.engine == Engine::kGdma ? kGdmaTrack : kBdcTrack, step_name_,
                          times.engine_start, times.engine_end);
  if (call_) {
    event.call = static_cast<int>(timeline_->calls.size());
    timeline_->calls.emplace_back(*call_);
  }
  AddDetails(command, demand, times.bank_stall, timing_, event,
             earlier_ ? earlier_->OldResultOf(command) : OldResult::kOther);
  if (!earlier_) return;
  event.buffer_use = earlier_->BufferUseOf(command);
  earlier_->Note(command);
}

Cycles Timer::Return(const CpuProgress& progress) {
  Reach(progress, "return");
  Take(Step::Kind::kReturn);
  return std::llround(clock_.end());
}

StepTimes Timer::Take(Step::Kind kind, const Demand* demand) {
  const Step step{kind, progress_.instructions - charged_instructions_, demand};
  charged_instructions_ = progress_.instructions;
  if (trace_) trace_->Add(step);
  const StepTimes times = clock_.Advance(step);
  if (timeline_) {
    Event& code = AddEvent(kCpuTrack, "kernel code", times.cpu_start, times.call_start);
    code.setup = std::min<Cycles>(code.end - code.start,
                                  std::llround(kInstructionsBeforeACall * timing_.instruction));
    Event& call = AddEvent(kCpuTrack, step_name_, times.call_start, times.call_end);
    call.setup = call.end - call.start;
  }
  return times;
}

Event& Timer::AddEvent(int track, std::string_view name, double start, double end) {
  return AppendEvent(*timeline_,
                     Event{track, name, progress_.site, std::llround(start), std::llround(end)});
}

}  // namespace okk::bm1684
