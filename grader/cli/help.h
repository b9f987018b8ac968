// The documents that follow from the command tables.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grader/cli/command.h"

namespace okk {

inline constexpr std::string_view kVersion = "0.1.0";

// `program` is the name that the user types.
std::string ProgramHelp(std::string_view program, const std::vector<Command>& commands);
std::string CommandHelp(std::string_view program, const Command& command);
std::string ManualPage(std::string_view program, const std::vector<Command>& commands);
std::string BashCompletion(std::string_view program, const std::vector<Command>& commands);

// The name that this process was started under.
std::string_view ProgramName();

// For commands that the user is to copy: what starts this program, and a word that a shell keeps.
std::string_view Invocation();
std::string ShellWord(std::string_view word);

}  // namespace okk
