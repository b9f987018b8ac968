// Refits the BM1684's timing parameters, and cross-validates the fit. This is the one program above
// the device models that knows a device.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <numeric>

#include "base/files.h"
#include "base/tasks.h"
#include "base/usage_error.h"
#include "device_model/bm1684/bm1684.h"
#include "device_model/bm1684/timing/fit.h"
#include "grader/calibration/calibration_report.h"
#include "grader/cli/calibration_options.h"
#include "grader/cli/grading_options.h"
#include "grader/cli/program.h"
#include "testcases/framework/instance.h"

namespace okk {
namespace {

constexpr int kFolds = 5;
constexpr int kDefaultSplits = 10;
// No code of the second contest is public, so its records are paired with inferred methods.
constexpr double kWeightOfInferred = 0.3;

bm1684::Observation Observe(const Pairing& pairing) {
  const Measurement& measurement = pairing.measurement;
  const bm1684::Bm1684 device{bm1684::Timing()};
  bm1684::Observation observation{.microseconds = measurement.microseconds,
                                  .host = measurement.host()};
  if (measurement.evidence == Evidence::kSecondContest) observation.weight = kWeightOfInferred;
  for (const Candidate& candidate : pairing.candidates) {
    bm1684::Trace& trace = observation.runs.emplace_back();
    Instance instance(*measurement.problem, measurement.test_case.shape, device.OpenTraced(&trace));
    const auto record = [&](bool timing_only) {
      trace = {};
      return instance.Run(candidate.kernel.program, candidate.kernel.entry,
                          {.tolerate_hazards = true, .timing_only = timing_only});
    };
    if (record(true).cpu_read_data) {
      instance.Fill(Seed{}, Rules::kContest2022);
      record(false);
    }
  }
  return observation;
}

// Three digits are more than the data supports, and let a reader work a cost out by hand.
void RoundFitted(bm1684::Timing& timing) {
  for (const Parameter& parameter : ListParameters(timing)) {
    if (parameter.origin != Parameter::Origin::kFitted) continue;
    const double rounded = std::stod(fmt::format("{:.3g}", *parameter.value));
    *parameter.value = std::clamp(rounded, parameter.low, parameter.high);
  }
}

// For each split, the error of each observation.
using SplitErrors = std::vector<std::vector<double>>;

SplitErrors CrossValidateSplits(const std::vector<const bm1684::Observation*>& observations,
                                const bm1684::Timing& start, int splits, int jobs) {
  SplitErrors errors(splits);
  std::vector<Task> tasks;
  tasks.reserve(splits);
  for (int split = 0; split < splits; ++split) {
    tasks.push_back(
        {[&, split] { errors[split] = CrossValidate(observations, start, kFolds, split + 1); }});
  }
  RunTasks(std::move(tasks), jobs);
  return errors;
}

void PrintCrossValidation(const SplitErrors& errors, const std::vector<Pairing>& pairings) {
  std::map<std::string_view, std::vector<size_t>> groups;
  for (size_t i = 0; i < pairings.size(); ++i) {
    groups[NameOf(pairings[i].measurement.evidence)].push_back(i);
  }
  fmt::print("{}-fold cross-validation, {} splits\n", kFolds, errors.size());
  for (const auto& [name, members] : groups) {
    std::vector<double> percents;
    for (const std::vector<double>& split : errors) {
      double& percent = percents.emplace_back();
      for (const size_t member : members) percent += 100 * split[member] / members.size();
    }
    fmt::print("{}: mean error {:.1f}% (from {:.1f}% to {:.1f}%)\n", name,
               std::reduce(percents.begin(), percents.end()) / percents.size(),
               std::ranges::min(percents), std::ranges::max(percents));
  }
}

std::vector<Measurement> RecordsToFit() {
  std::vector<Measurement> records = SiliconRecords();
  std::erase_if(records,
                [](const Measurement& record) { return record.evidence == Evidence::kHeldOut; });
  return records;
}

ExitStatus RunFit(const Arguments& arguments) {
  const int splits = static_cast<int>(arguments.Integer("splits", 0, 100).value_or(kDefaultSplits));
  bm1684::Timing start;
  if (const auto file = arguments.Value("timing")) LoadParameters(*file, ListParameters(start));
  std::vector<Pairing> pairings = RunCalibration(arguments, RecordsToFit());
  std::erase_if(pairings, [](const Pairing& pairing) {
    return pairing.candidates.empty() || pairing.candidates[0].kernel.device->name() != "bm1684";
  });
  if (pairings.empty()) throw UsageError("no BM1684 entry passes a measured case");

  std::vector<bm1684::Observation> observations;
  std::vector<const bm1684::Observation*> all;
  observations.reserve(pairings.size());
  all.reserve(pairings.size());
  for (const Pairing& pairing : pairings)
    all.push_back(&observations.emplace_back(Observe(pairing)));

  bm1684::Timing fitted = Fit(all, start);
  RoundFitted(fitted);
  const auto fitted_device = std::make_shared<bm1684::Bm1684>(fitted);
  for (size_t i = 0; i < pairings.size(); ++i) {
    std::vector<Candidate>& candidates = pairings[i].candidates;
    for (size_t run = 0; run < candidates.size(); ++run) {
      candidates[run].kernel.device = fitted_device;
      candidates[run].microseconds = observations[i].runs[run].Microseconds(fitted);
    }
    std::ranges::stable_sort(candidates, {}, &Candidate::microseconds);
  }
  const std::string parameters = FormatParameters(ListParameters(fitted));
  fmt::print("{}\n{}", parameters, CalibrationText(pairings));
  if (const auto file = arguments.Value("output")) WriteFile(*file, parameters);
  if (splits > 0) {
    PrintCrossValidation(CrossValidateSplits(all, start, splits, ReadJobs(arguments)), pairings);
  }
  return ExitStatus::kSuccess;
}

}  // namespace
}  // namespace okk

int main(int argc, char** argv) {
  const okk::Command fit = {
      .name = "fit",
      .operands = "DIR",
      .summary = "refit the BM1684's timing parameters",
      .description =
          "Fits the parameters to the times of the entries in DIR, a folder for each "
          "team, and cross-validates the fit. It leaves out the second contest's odd cases. "
          "--timing sets the parameters that are not fitted.",
      .options = okk::CalibrationOptions(
          {{"output", "FILE", "save the parameters, for use with --timing"},
           {"splits", "N", "random splits to cross-validate over (default: 10)"}}),
      .run = okk::RunFit};
  return okk::RunProgram([&] { return okk::RunCommand(fit, {argv + 1, argv + argc}); });
}
