// What `run`, `profile` and `tune` launch a kernel on when --arg takes the place of a case.

#pragma once

#include <deque>
#include <string>
#include <vector>

#include "grader/cli/command.h"
#include "grader/cli/own_data/field.h"
#include "grader/launch/launch.h"

namespace okk {

// --arg, and the options that go with it.
std::vector<Option> OwnDataOptions();

// For a command that also takes cases. Throws UsageError if options of both kinds are given.
bool UsesOwnData(const Arguments& arguments);

// Any number of threads may compile and launch, until KeepOutputs.
class OwnData {
 public:
  // Reads the files. Throws UsageError.
  explicit OwnData(const Arguments& arguments);

  // `defines` come on top of --define. Throws as CompileModule does.
  KernelFunction Compile(const Solution& solution,
                         const std::vector<std::string>& defines = {}) const;

  // On a chip of its own. The rules and the allowance are those of the command line.
  Launched Launch(const KernelFunction& function, LaunchOptions options = {}) const;

  // Makes launches keep their outputs, and then saves them. SaveOutputs returns a line for each.
  void KeepOutputs();
  std::string SaveOutputs() const;

  Rules rules() const { return rules_; }
  bool has_expectations() const { return !expectations_.empty(); }
  const std::vector<Field>& fields() const { return fields_; }

  // What on the command line may have caused a failure, such as a struct with its fields elsewhere
  // than the kernel has them. Often empty.
  std::string FailureHint(const CaseResult& result) const;

 private:
  void AddField(Field field);
  void AddExpectations(const Arguments& arguments);

  ModuleOptions module_options_;
  std::optional<std::string> entry_;
  Rules rules_ = Rules::kStrict;
  std::optional<int64_t> allowance_;
  std::vector<Field> fields_;
  std::vector<LaunchArgument> arguments_;  // One for each field. They point into the next two.
  std::vector<Pages> arrays_;
  std::deque<Expectation> expectations_;
};

}  // namespace okk
