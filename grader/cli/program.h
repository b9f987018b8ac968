// What every main() does around its commands.

#pragma once

#include <functional>
#include <string>
#include <vector>

#include "grader/cli/command.h"

namespace okk {

// Parses the words, and runs the command or prints its help.
ExitStatus RunCommand(const Command& command, const std::vector<std::string>& words);

// Runs `body` in the user's directory, and turns an exception into a message and an exit status.
int RunProgram(const std::function<ExitStatus()>& body);

}  // namespace okk
