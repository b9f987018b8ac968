// Confined Python processes that run worker.py. One serves many requests, because importing NumPy
// takes longer than most references do.

#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>

#include "device_model/control_cpu/process/idle_children.h"
#include "testcases/framework/tensor_spec.h"

namespace okk {

// Python ended, or had to be ended, through the doing of the code that it ran.
class PythonFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Takes the bytes that follow an answer, as many as fill its argument. Throws PythonFailure.
using ReceiveBytes = std::function<void(std::span<std::byte>)>;

// Any thread may use them.
class Interpreters {
 public:
  // Trusted code also runs where the host cannot confine it.
  explicit Interpreters(bool is_trusted) : is_trusted_(is_trusted) {}

  // Sends a line and the tensors' bytes. `read` gets the line that answers, and must take all that
  // follows it. The bytes stream through the socket: a shared file would be slower, because its
  // pages are small and fresh. Throws PythonFailure, HostFault, or UsageError if this machine has
  // no Python with NumPy.
  void Ask(const std::string& request, std::span<const TensorView> tensors, int cpu_seconds,
           const std::function<void(const std::string& answer, const ReceiveBytes&)>& read);

 private:
  bool is_trusted_;
  IdleChildren idle_;
};

}  // namespace okk
