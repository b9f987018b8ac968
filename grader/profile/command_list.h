// Every command that an engine carried out, in order of its start. A run that a mistake ended has
// those before it, if the device times commands as they come.

#pragma once

#include <string>

#include "grader/profile/profile.h"

namespace okk {

// A line for each. Empty if there are none.
std::string CommandsText(const Recording& recording);

// Adds the key "commands" to an object from JsonText.
std::string WithCommandsJson(std::string object, const Recording& recording);

}  // namespace okk
