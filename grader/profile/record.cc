#include "grader/profile/record.h"

#include "grader/judge/case_runner.h"

namespace okk {
namespace {

void AddSetting(const Program& program, const Device& device, Recording& recording) {
  recording.bound = device.Bound(recording.least_work);
  recording.peaks = device.Peaks();
  recording.locate = [program](CallSite site) { return program.Locate(site); };
}

}  // namespace

Recording RecordCase(const Solution& solution, const GradeOptions& options) try {
  const Kernel kernel = KernelBuilder(options).BuildOne(solution);
  const Case test_case = ChosenCases(*kernel.problem, options).at(0);
  Recording recording;
  recording.result = CaseRunner(*kernel.problem, test_case, kernel.device, options)
                         .Check(kernel, &recording.timeline);
  recording.least_work = kernel.problem->LeastWork(test_case.shape);
  AddSetting(kernel.program, *kernel.device, recording);
  return recording;
} catch (const KernelError& error) {
  return {.result = BuildFailure(solution, error)};
}

Recording RecordLaunch(const KernelFunction& function, Launched launched) {
  Recording recording = {std::move(launched.result), std::move(launched.run.timeline),
                         launched.least_work};
  // A kernel need not touch all of its tensors, and a bound above its time would hide all advice.
  int64_t moved = 0;
  for (const Event& event : recording.timeline.events) moved += event.global_bytes;
  if (recording.least_work.bytes == 0 || moved < recording.least_work.bytes) {
    recording.least_work.bytes = moved;
  }
  AddSetting(function.program, *function.device, recording);
  return recording;
}

}  // namespace okk
