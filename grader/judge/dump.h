// Saves a case's tensors as NumPy .npy files, in a folder for each input set.

#pragma once

#include <filesystem>
#include <string_view>

#include "testcases/framework/instance.h"

namespace okk {

// Everything here throws UsageError if it cannot write.
class CaseDump {
 public:
  CaseDump(const std::filesystem::path& root, std::string_view problem, std::string_view case_name,
           size_t set, const Instance& instance);

  void SaveInputsAndReferences() const;
  void SaveResults(std::string_view solution, std::span<const TensorDump> dumps) const;

 private:
  // The file of one result. With several, their names tell the files apart.
  std::filesystem::path ResultFile(std::string_view kind, size_t tensor) const;

  std::filesystem::path folder_;
  const Instance& instance_;
};

}  // namespace okk
