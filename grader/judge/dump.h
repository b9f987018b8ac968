// Saves a case's tensors as NumPy .npy files, in a folder of its own.

#pragma once

#include <filesystem>
#include <string_view>

#include "testcases/framework/instance.h"

namespace okk {

// Everything here throws UsageError if it cannot write.
class CaseDump {
 public:
  CaseDump(const std::filesystem::path& root, std::string_view problem, std::string_view case_name,
           const Instance& instance);

  void SaveInputsAndReference() const;
  void SaveOutput(std::string_view solution) const;

 private:
  std::filesystem::path folder_;
  const Instance& instance_;
};

}  // namespace okk
