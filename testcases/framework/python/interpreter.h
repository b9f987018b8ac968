// Confined Python processes that run worker.py. One serves many requests, because importing NumPy
// takes longer than most references do.

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>

#include "device_model/control_cpu/process/descriptor.h"
#include "device_model/control_cpu/process/idle_children.h"

namespace okk {

// Python ended, or had to be ended, through the doing of the code that it ran.
class PythonFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A file in memory that both processes have. The grader never maps it, because Python could cut it
// short under the mapping.
class TensorFile {
 public:
  TensorFile();

  int64_t Append(std::span<const std::byte> bytes);  // Returns the offset.
  void Read(int64_t offset, std::span<std::byte> bytes) const;

  const Descriptor& file() const { return file_; }

 private:
  Descriptor file_;
  int64_t end_ = 0;
};

// Any thread may use them.
class Interpreters {
 public:
  // Trusted code also runs where the host cannot confine it.
  explicit Interpreters(bool is_trusted) : is_trusted_(is_trusted) {}

  // Sends a line, and returns the line that answers it. Throws PythonFailure, HostFault, or
  // UsageError if this machine has no Python with NumPy.
  std::string Ask(const std::string& request, const TensorFile& tensors, int cpu_seconds);

 private:
  bool is_trusted_;
  IdleChildren idle_;
};

}  // namespace okk
