// Keeps a command from writing over what it reads, or from failing to write after a long run.

#pragma once

#include <vector>

#include "grader/cli/command.h"
#include "grader/cli/own_data/field.h"
#include "grader/judge/judge.h"

namespace okk {

struct OutputFile {
  std::string option;  // Such as "--html".
  std::string path;
  std::string updates;  // An input that it is meant to be able to replace.
};

// `solutions` are those of the operands, in order. Throws UsageError.
void CheckOutputFiles(const std::vector<OutputFile>& outputs, const Arguments& arguments,
                      const std::vector<Solution>& solutions, const std::vector<Field>& fields);

}  // namespace okk
