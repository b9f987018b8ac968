// Times that were measured on a chip.

#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "device_model/host_clock.h"
#include "testcases/framework/problem.h"

namespace okk {

// Where a time comes from. The second contest's odd cases are held out: no fit may use them.
enum class Evidence { kOwn, kFirstContest, kSecondContest, kHeldOut };

std::string_view NameOf(Evidence evidence);

struct Measurement {
  const Problem* problem = nullptr;
  Case test_case;
  std::string team;  // Whose entry was timed. Empty means the fastest of all.
  double microseconds = 0;
  Evidence evidence = Evidence::kOwn;

  Host host() const {
    const bool second = evidence == Evidence::kSecondContest || evidence == Evidence::kHeldOut;
    return second ? Host::kSecond : Host::kFirst;
  }
};

// The contests' records, which name no team.
std::vector<Measurement> SiliconRecords();

// A CSV file with the columns problem, case, team and microseconds. Throws UsageError.
std::vector<Measurement> ReadMeasurements(const std::filesystem::path& file);

}  // namespace okk
