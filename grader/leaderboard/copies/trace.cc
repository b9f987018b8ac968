#include "grader/leaderboard/copies/trace.h"

#include <fmt/core.h>

#include <sstream>
#include <tuple>

#include "base/usage_error.h"
#include "grader/judge/kernel.h"
#include "testcases/framework/instance.h"

namespace okk {
namespace {

// The first in order stand for the rest, and are the same ones in a copy.
constexpr size_t kMostCommandsOfCase = 200;

std::set<std::string> DistinctCommands(const Timeline& timeline) {
  std::set<std::tuple<std::vector<int32_t>, std::string_view, int64_t>> distinct;
  for (const Event& event : timeline.events) {
    if (event.global_bytes == 0 && event.useful_operations == 0) continue;
    std::vector<int32_t> addresses;
    addresses.reserve(event.scratchpad_uses.size());
    for (const ScratchpadUse& use : event.scratchpad_uses) addresses.push_back(use.begin);
    distinct.emplace(std::move(addresses), event.name,
                     event.global_bytes > 0 ? event.global_bytes : event.useful_operations);
    if (distinct.size() > kMostCommandsOfCase) distinct.erase(std::prev(distinct.end()));
  }
  std::set<std::string> lines;
  for (const auto& [addresses, name, size] : distinct) {
    std::string line = fmt::format("{} of {} @", name, size);
    for (const int32_t address : addresses) line += fmt::format(" {:#x}", address);
    lines.insert(std::move(line));
  }
  return lines;
}

}  // namespace

Trace TraceCalls(const Solution& solution, const Problem& problem, const std::vector<Case>& cases,
                 Rules rules) {
  const GradeOptions options = {.rules = rules, .ranked = true, .problems = {&problem}};
  Trace trace(cases.size());
  try {
    const Kernel kernel = KernelBuilder(options).BuildOne(solution);
    for (size_t position = 0; position < cases.size(); ++position) {
      const Shape& shape = cases[position].shape;
      const RunResult run = Instance(problem, shape, kernel.device->Open())
                                .Run(kernel.program, kernel.entry,
                                     {.tolerate_hazards = rules == Rules::kContest2022,
                                      .timing_only = true,
                                      .record_timeline = true,
                                      .allowance = problem.Allowance(
                                          shape, InputSetsUnder(rules, problem, shape).size())});
      if (run.verdict == Verdict::kPass) trace[position] = DistinctCommands(run.timeline);
    }
  } catch (const KernelError& error) {
    if (error.verdict() == Verdict::kJudgeError) throw UsageError(error.what());
  }
  return trace;
}

std::string TraceText(const Trace& trace) {
  std::string text;
  for (const std::set<std::string>& lines : trace) {
    text += '\n';
    for (const std::string& line : lines) text.append(line).push_back('\n');
  }
  return text;
}

Trace ParseTrace(const std::string& text) {
  Trace trace;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (line.empty()) {
      trace.emplace_back();
    } else if (!trace.empty()) {
      trace.back().insert(line);
    }
  }
  return trace;
}

}  // namespace okk
