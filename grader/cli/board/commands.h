// The commands that work on a leaderboard. Each is defined in NAME_command.cc.

#pragma once

#include <vector>

#include "grader/cli/command.h"

namespace okk {

Command CloseCommand();
Command LeaderboardCommand();
Command RejudgeCommand();
Command ServeCommand();
Command SubmitCommand();
Command TeamCommand();

// In the order of --help.
inline std::vector<Command> BoardCommands() {
  // clang-format off
  return {
      SubmitCommand(),
      LeaderboardCommand(),
      RejudgeCommand(),
      ServeCommand(),
      TeamCommand(),
      CloseCommand(),
  };
  // clang-format on
}

}  // namespace okk
