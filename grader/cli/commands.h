// The list of commands. Each is defined in NAME_command.cc.

#pragma once

#include <vector>

#include "grader/cli/command.h"

namespace okk {

Command ManualCommand();

// In the order of --help.
inline std::vector<Command> AllCommands() {
  return {
      ManualCommand(),
  };
}

}  // namespace okk
