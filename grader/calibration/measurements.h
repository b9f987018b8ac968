// Times that were measured on a chip.

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "testcases/framework/problem.h"

namespace okk {

struct Measurement {
  const Problem* problem = nullptr;
  Case test_case;
  std::string team;  // Whose entry was timed. Empty means the fastest of all.
  double microseconds = 0;
};

// The contest's records, which name no team.
std::vector<Measurement> SiliconRecords();

// A CSV file with the columns problem, case, team and microseconds. Throws UsageError.
std::vector<Measurement> ReadMeasurements(const std::filesystem::path& file);

}  // namespace okk
