#include "grader/calibration/calibration.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/tasks.h"
#include "base/usage_error.h"
#include "device_model/host_clock.h"
#include "device_model/host_fault.h"
#include "grader/judge/case_runner.h"
#include "testcases/framework/shape_text.h"

namespace okk {
namespace {

namespace fs = std::filesystem;

// The contest's tolerance fails long sums at random, and teams could submit again. The seeds are
// fixed, so that a calibration repeats.
constexpr uint64_t kAttempts = 4;

std::vector<fs::path> SortedContents(const fs::path& directory) {
  std::error_code error;
  std::vector<fs::path> paths(fs::directory_iterator(directory, error), {});
  if (error)
    throw UsageError(fmt::format("cannot read {}: {}", directory.string(), error.message()));
  std::ranges::sort(paths);
  return paths;
}

std::vector<Candidate> BuildEntries(const fs::path& directory, const GradeOptions& options,
                                    std::vector<CaseResult>& unusable_files) {
  KernelBuilder builder(options);
  std::vector<Candidate> entries;
  std::mutex mutex;
  std::vector<Task> tasks;
  for (const fs::path& folder : SortedContents(directory)) {
    if (!fs::is_directory(folder)) continue;
    for (const fs::path& file : SortedContents(folder)) {
      if (LowerCase(file.extension().string()) != ".c") continue;
      tasks.push_back({[&, folder, file] {
        const Solution solution{file.lexically_relative(directory), ReadSource(file)};
        try {
          const std::vector<Kernel> kernels = builder.Build(solution);
          const std::lock_guard lock(mutex);
          for (const Kernel& kernel : kernels) entries.push_back({folder.filename(), kernel});
        } catch (const KernelError& error) {
          if (error.verdict() == Verdict::kJudgeError) throw HostFault(error.what());
          const std::lock_guard lock(mutex);
          unusable_files.push_back(BuildFailure(solution, error));
        }
      }});
    }
  }
  if (tasks.empty()) {
    throw UsageError(
        fmt::format("{} must hold a folder of .c files for each team", directory.string()));
  }
  RunTasks(std::move(tasks), options.jobs);
  std::ranges::sort(entries, {}, [](const Candidate& entry) { return entry.kernel.solution; });
  std::ranges::sort(unusable_files, {}, &CaseResult::solution);
  return entries;
}

// Keeps the candidates that pass, with their times.
void JudgeCandidates(Pairing& pairing, GradeOptions options) {
  std::vector<Candidate> untried = std::exchange(pairing.candidates, {});
  options.rules = Rules::kContest2022;
  for (uint64_t attempt = 1; attempt <= kAttempts && !untried.empty(); ++attempt) {
    options.seed = {.low = attempt};
    CaseRunner runner(*pairing.measurement.problem, pairing.measurement.test_case,
                      untried.front().kernel.device, options);
    for (Candidate& candidate : std::exchange(untried, {})) {
      const CaseResult result = runner.Check(candidate.kernel);
      candidate.microseconds = result.microseconds.value_or(0);
      if (result.verdict == Verdict::kPass) pairing.candidates.push_back(candidate);
      if (result.verdict == Verdict::kWrongAnswer) untried.push_back(candidate);
    }
  }
  std::ranges::stable_sort(pairing.candidates, {}, &Candidate::microseconds);
}

}  // namespace

double Pairing::PredictedMicroseconds() const {
  const Candidate& fastest = candidates.front();
  const auto* clock = dynamic_cast<const HostClock*>(fastest.kernel.device.get());
  return clock ? clock->OnHostClock(fastest.microseconds, measurement.host())
               : fastest.microseconds;
}

Calibration Calibrate(const fs::path& directory, const std::vector<Measurement>& measurements,
                      const GradeOptions& options) {
  Calibration calibration;
  const std::vector<Candidate> entries =
      BuildEntries(directory, options, calibration.unusable_files);
  for (const Measurement& measurement : measurements) {
    Pairing pairing{measurement};
    std::ranges::copy_if(entries, std::back_inserter(pairing.candidates),
                         [&](const Candidate& entry) {
                           return entry.kernel.problem == measurement.problem &&
                                  (measurement.team.empty() || measurement.team == entry.team);
                         });
    if (pairing.candidates.empty() && measurement.team.empty()) continue;
    calibration.pairings.push_back(std::move(pairing));
  }
  Progress progress(options.on_progress, static_cast<int>(calibration.pairings.size()));
  std::vector<Task> tasks;
  for (Pairing& pairing : calibration.pairings) {
    const auto judge = [&] {
      JudgeCandidates(pairing, options);
      progress.Step();
    };
    const Measurement& measurement = pairing.measurement;
    tasks.push_back({judge, CaseRunner::MemoryNeed(*measurement.problem, measurement.test_case)});
  }
  RunTasks(std::move(tasks), options.jobs);
  return calibration;
}

ErrorSummary SummariseErrors(const std::vector<Pairing>& pairings) {
  std::vector<double> errors;
  for (const Pairing& pairing : pairings) {
    if (!pairing.candidates.empty()) errors.push_back(std::abs(pairing.error()));
  }
  if (errors.empty()) return {};
  std::ranges::sort(errors);
  const int count = static_cast<int>(errors.size());
  return {count, std::accumulate(errors.begin(), errors.end(), 0.0) / count,
          (errors[(count - 1) / 2] + errors[count / 2]) / 2, errors.back()};
}

}  // namespace okk
