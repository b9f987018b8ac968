// What a copier might do to a C file. Each goes by tokens alone, so a result may not compile.

#pragma once

#include <string>
#include <vector>

namespace okk {

// Gives every name of its own another, and drops the comments and the layout.
std::string Renamed(const std::string& text);

// Swaps neighbouring declarations that do not depend on each other, and reverses the functions.
std::string Reordered(const std::string& text);

// Adds a statement that does nothing after each assignment.
std::string Interleaved(const std::string& text);

// Ways to halve the memory that it plans with, or one of its sizes. Few of them will work.
std::vector<std::string> Retilings(const std::string& text);

}  // namespace okk
