// From a solution to something that can run: a function of a linked program, the problem that its
// name implies, and that problem's device.
//
// A kernel is compiled for its problem's device alone. Unless the options name the problem, the
// source's text suggests it and the program confirms it; only a wrong guess compiles twice.

#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "device_model/device.h"
#include "grader/judge/judge.h"

namespace okk {

class Compilations;

struct Kernel {
  std::string solution;
  Program program;
  CodeAddress entry = 0;
  const Problem* problem = nullptr;
  std::shared_ptr<const Device> device;
  std::shared_ptr<const KernelSource> source;
};

// Any number of threads may use one builder. Its kernels share their devices.
class KernelBuilder {
 public:
  explicit KernelBuilder(const GradeOptions& options) : options_(options) {}

  // One kernel for each problem that the solution registers a function for, and at least one.
  // `defines` come on top of those in the options. Throws UsageError, or KernelError, whose
  // verdict is kJudgeError if the host is at fault.
  std::vector<Kernel> Build(const Solution& solution, const std::vector<std::string>& defines = {});

  // The same, for a command that works on a single kernel.
  Kernel BuildOne(const Solution& solution, const std::vector<std::string>& defines = {});

  // The problem that the solution's text suggests before it is compiled, or null.
  const Problem* GuessProblem(const Solution& solution) const;

  std::shared_ptr<const Device> DeviceFor(const Problem& problem);

 private:
  // A problem, or the name of a shipped one, which is read only if it turns out to matter.
  struct Wanted {
    std::string name;
    const Problem* known = nullptr;

    const Problem& problem() const { return known ? *known : FindProblem(name); }
  };

  // The functions to look for, each with its problem.
  std::map<std::string, Wanted> WantedFunctions() const;

  const Program& CompileForAnyDevice(const Solution& solution, Compilations& compilations) const;

  const GradeOptions& options_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<const Device>> devices_;
};

// The cases that the options choose.
std::vector<Case> ChosenCases(const Problem& problem, const GradeOptions& options);

}  // namespace okk
