// As bodies.h, for what users' files and options control. Only a UsageError may refuse an input.

#pragma once

#include "tools/fuzz/fuzz_input.h"

namespace okk {

// Reads a .npy file whose header is built, and then perhaps damaged, or else the input as it is.
int FuzzNpy(FuzzInput input);

// Reads the text of --arg and of --sweep.
int FuzzOptions(FuzzInput input);

}  // namespace okk
