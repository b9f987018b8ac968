// The list of commands. Each is defined in NAME_command.cc.

#pragma once

#include <algorithm>
#include <iterator>
#include <vector>

#include "grader/cli/board/commands.h"
#include "grader/cli/command.h"

namespace okk {

Command CalibrateCommand();
Command ExportCommand();
Command GradeCommand();
Command ManualCommand();
Command NewCommand();
Command ProblemCommand();
Command ProblemsCommand();
Command ProfileCommand();
Command RunKernelCommand();
Command TuneCommand();

// In the order of --help.
inline std::vector<Command> AllCommands() {
  // clang-format off
  std::vector<Command> all = {
      GradeCommand(),
      NewCommand(),
      ProblemsCommand(),
      RunKernelCommand(),
      ProfileCommand(),
      TuneCommand(),
      ExportCommand(),
      CalibrateCommand(),
      ProblemCommand(),
  };
  // clang-format on
  std::ranges::move(BoardCommands(), std::back_inserter(all));
  all.push_back(ManualCommand());
  return all;
}

}  // namespace okk
