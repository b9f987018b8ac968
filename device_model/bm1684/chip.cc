#include "device_model/bm1684/chip.h"

#include <algorithm>
#include <cstring>

#include "device_model/bm1684/api/api.h"
#include "device_model/bm1684/execute/execute.h"
#include "device_model/control_cpu/calls/behaviour.h"

namespace okk::bm1684 {
namespace {

Tensor AccessedBytes(const CpuAccess& access) {
  const Region& region = *std::ranges::find_if(kRegions, [&access](const Region& candidate) {
    return access.address >= candidate.cpu_start &&
           access.address - candidate.cpu_start < candidate.bytes;
  });
  return SystemTensor(region.space, access.address - region.cpu_start, Dim4{}, {}, access.bytes);
}

}  // namespace

Chip::Chip(const Program& program, const GlobalMemory& global, const RunOptions& options,
           Timer& timer, Budget& budget)
    : options_(options),
      timer_(timer),
      steps_(program, OkkApi(), WorkLimit::kMaxSteps + 1),
      limit_(budget),
      checker_(steps_, global, options, budget),
      memory_(global) {
  timer.Watch(global);
}

template <class Body>
auto Chip::Step(Body body) {
  try {
    limit_.CountStep();
    return body();
  } catch (const HazardError&) {
    throw;
  } catch (const KernelError& error) {
    throw KernelError(error.verdict(), steps_.Message(steps_.current(), error.what()));
  }
}

uint32_t Chip::OnCall(const Call& call) {
  steps_.Begin(call);
  timer_.Reach(call.progress, OkkApi().layouts()[call.index].name);
  timer_.BeginCall(call);
  behaviour_ = ExtendBehaviour(behaviour_, OkkApi().layouts()[call.index], call);
  return Step([&] {
    checker_.BeginCall(OkkApi().layouts()[call.index].name);
    return OkkApi().Invoke(*this, call);
  });
}

uint32_t Chip::OnLoad(const CpuAccess& access) {
  cpu_read_data_ = true;
  uint32_t value = 0;
  std::memcpy(&value, AccessFromCpu(access, false), access.bytes);
  return value;
}

void Chip::OnStore(const CpuAccess& access, uint32_t value) {
  std::byte* bytes = AccessFromCpu(access, true);
  if (!options_.timing_only) std::memcpy(bytes, &value, access.bytes);
}

bool Chip::OnFailedAssertion(const std::string& cause, const CpuProgress& progress) {
  if (!options_.tolerate_hazards) return false;
  steps_.BeginCpuStep(progress.site);
  Step([&] { checker_.TolerateAssertion(cause); });
  return true;
}

void Chip::OnHeapSize(uint32_t bytes, const CpuProgress& progress) {
  steps_.BeginCpuStep(progress.site);
  Step([&] { checker_.NoteHeapSize(bytes); });
}

void Chip::OnReturn(const CpuProgress& progress) {
  steps_.BeginCpuStep(progress.site);
  checker_.Return();
}

void Chip::Report(RunResult& result, GlobalMemory& global) const {
  checker_.NoteWrittenBytes(global);
  std::ranges::copy(checker_.warnings(), std::back_inserter(result.warnings));
  result.wrote_outside_outputs = checker_.wrote_outside_outputs();
  result.cpu_read_data = cpu_read_data_;
  result.behaviour = behaviour_;
}

void Chip::Issue(const Command& command) {
  checker_.CheckOperands(command);
  limit_.CountWork(command);
  steps_.NoteCommand();
  checker_.Issue(command);
  if (!options_.timing_only) Execute(command, memory_);
  timer_.Issue(command);
}

void Chip::Poll() {
  checker_.Poll();
  timer_.Poll();
}

void Chip::StartParallel() {
  checker_.StartParallel();
  timer_.StartParallel();
}

void Chip::EndParallel() {
  checker_.EndParallel();
  timer_.EndParallel();
}

std::byte* Chip::AccessFromCpu(const CpuAccess& access, bool is_store) {
  steps_.BeginCpuStep(access.progress.site);
  timer_.Reach(access.progress, is_store ? "CPU store" : "CPU load");
  return Step([&] {
    const Tensor bytes = AccessedBytes(access);
    checker_.AccessFromCpu(bytes, is_store);
    if (is_store && options_.trace_address) steps_.NoteCpuStore(bytes);
    timer_.AccessFromCpu();
    return memory_.Base(bytes) + bytes.address;
  });
}

}  // namespace okk::bm1684
