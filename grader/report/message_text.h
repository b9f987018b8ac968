// A result's message or warning, laid out for a terminal.

#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace okk {

// The columns of the stream's terminal, or kTerminalWidth if it has none.
int WidthOf(FILE* stream);

// Escaped, indented, and broken at spaces to fit `width`. A quote of the source continues behind
// its bar, and a call's arguments break only between two of them.
std::string MessageText(std::string_view message, int width);

}  // namespace okk
