// Pairs each measured time with the entries that may have produced it: those that the contest's
// own rule accepts on that case.

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "grader/calibration/measurements.h"
#include "grader/judge/kernel.h"

namespace okk {

struct Candidate {
  std::string team;
  Kernel kernel;
  double microseconds = 0;  // Simulated.
};

struct Pairing {
  Measurement measurement;
  std::vector<Candidate> candidates;  // The fastest first. Empty if no entry passes.

  // The fastest candidate's time as the host would measure it.
  double PredictedMicroseconds() const;

  double error() const { return PredictedMicroseconds() / measurement.microseconds - 1; }
};

struct Calibration {
  std::vector<Pairing> pairings;
  std::vector<CaseResult> unusable_files;
};

// `directory` has a folder of C files for each team. Measurements of a problem that has no entry
// are left out. The options' seed and rules are not used. Throws UsageError.
Calibration Calibrate(const std::filesystem::path& directory,
                      const std::vector<Measurement>& measurements, const GradeOptions& options);

// Of the sizes of the errors, over the pairings that have a candidate.
struct ErrorSummary {
  int count = 0;
  double mean = 0;
  double median = 0;
  double worst = 0;
};

ErrorSummary SummariseErrors(const std::vector<Pairing>& pairings);

}  // namespace okk
