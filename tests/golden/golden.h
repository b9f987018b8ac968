// Compares results with those in tests/golden/results.

#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "device_model/device.h"

namespace okk {

struct Devices {
  explicit Devices(const std::string& name);

  std::shared_ptr<const Device> real;
  // Its instructions take no time, so that its cycles hardly depend on the cross-compiler.
  std::shared_ptr<const Device> free_instructions;
};

class GoldenFile {
 public:
  explicit GoldenFile(std::string name) : name_(std::move(name)) {}

  // `with_this_compiler` is compared only if the file was made with the same cross-compiler.
  void Add(const std::string& everywhere, const std::string& with_this_compiler = "");

  // Adds the verdict and cycles that `run` gives on each of the devices.
  void AddRun(const std::string& title, const Devices& devices,
              const std::function<RunResult(const Device&)>& run);

  // Fails the test for each line that differs. With OKK_GOLDEN=update, rewrites the file instead.
  void Check() const;

 private:
  std::string name_;
  std::vector<std::string> lines_;
};

}  // namespace okk
