// The list of commands. Each is defined in NAME_command.cc.

#pragma once

#include <vector>

#include "grader/cli/command.h"

namespace okk {

Command CalibrateCommand();
Command CloseCommand();
Command ExportCommand();
Command GradeCommand();
Command LeaderboardCommand();
Command ManualCommand();
Command NewCommand();
Command ProblemsCommand();
Command ProfileCommand();
Command RejudgeCommand();
Command ServeCommand();
Command SubmitCommand();
Command TeamCommand();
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
      ExportCommand(),
      CalibrateCommand(),
      SubmitCommand(),
      LeaderboardCommand(),
      RejudgeCommand(),
      ServeCommand(),
      TeamCommand(),
      CloseCommand(),
      ManualCommand(),
  };
  // clang-format on
}

}  // namespace okk
