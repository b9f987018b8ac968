// For tests: small kernels for the cube chip, and one for each of its diagnostics.

#pragma once

#include <span>
#include <string>
#include <vector>

#include "device_model/device.h"

namespace okk::ascend {

constexpr int kFirstLine = 100;

// Runs `body` on one or more cores. Snippet n stands on line kFirstLine + n of kernel.c.
struct Snippet {
  std::string launch;  // Such as "CUBE(2)".
  std::string body;
  std::string expected;  // Part of the message, or empty for a clean run.
};

std::vector<Snippet> IllegalCommands();
std::vector<Snippet> RacesAndDeadlocks();

// Compiled together, and run on one chip with the buffers "out" and "in".
class Snippets {
 public:
  Snippets(const std::vector<Snippet>& snippets, const Device& device);

  RunResult Run(size_t index, const RunOptions& options = {});

  const Buffer& buffer(size_t index) const { return context_->memory().buffers()[index]; }

  template <class T>
  std::span<T> Contents(size_t index) const {
    return {reinterpret_cast<T*>(context_->memory().At(buffer(index).address)),
            buffer(index).bytes / sizeof(T)};
  }

 private:
  Program program_;
  std::unique_ptr<Context> context_;
};

}  // namespace okk::ascend
