#include "grader/judge/run_report.h"

#include <fmt/core.h>

namespace okk {

CaseResult DescribeRun(const RunResult& run, const Device& device, const Work& least_work) {
  return {.verdict = run.verdict,
          .message = run.message,
          .cycles = run.cycles,
          .microseconds = run.cycles.transform(
              [&](Cycles cycles) { return cycles / device.cycles_per_microsecond(); }),
          .lower_bound_cycles = device.Bound(least_work).total(),
          .warnings = run.warnings,
          .log = run.log,
          .behaviour = run.behaviour,
          .device = device.name(),
          .work = run.work};
}

std::string TraceWrongElement(const StoredElement& element, const RunResult& first,
                              const std::function<RunResult(RunOptions)>& launch) {
  const std::string trace =
      launch({.timing_only = !first.cpu_read_data, .trace_address = element.byte}).trace;
  return trace.empty() ? "" : fmt::format("\nWhere {} came from:\n{}", element.name, trace);
}

}  // namespace okk
