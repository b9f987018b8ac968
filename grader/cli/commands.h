// The list of commands. Each is defined in NAME_command.cc.

#pragma once

#include <vector>

#include "grader/cli/command.h"

namespace okk {

Command GradeCommand();
Command ManualCommand();
Command NewCommand();
Command ProblemsCommand();
Command ProfileCommand();
Command TuneCommand();

// In the order of --help.
inline std::vector<Command> AllCommands() {
  // clang-format off
  return {
      GradeCommand(),
      NewCommand(),
      ProblemsCommand(),
      ProfileCommand(),
      TuneCommand(),
      ManualCommand(),
  };
  // clang-format on
}

}  // namespace okk
