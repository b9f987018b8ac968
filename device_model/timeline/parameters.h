// A timing model's numbers by name, so that they can be printed, fitted and read from a file.

#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace okk {

struct Parameter {
  enum class Origin { kPublished, kFitted, kAssumed };

  std::string_view name;
  double* value = nullptr;  // In the device's own struct.
  std::string_view unit;
  Origin origin = Origin::kAssumed;
  double low = 0;  // The physically plausible range. A fit stays inside it.
  double high = 0;
};

// TOML with a `name = value` line for each parameter.
std::string FormatParameters(const std::vector<Parameter>& parameters);

// Sets the parameters that such a file names. Throws UsageError on any other name, and on a value
// more than ten times outside its plausible range.
void LoadParameters(const std::filesystem::path& file, const std::vector<Parameter>& parameters);

}  // namespace okk
