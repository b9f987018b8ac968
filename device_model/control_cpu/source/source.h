#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace okk {

// A kernel as it is graded and stored: one file, and what it includes from its own folder.
struct Source {
  std::string main;                          // A key of `files`, such as "best.c".
  std::map<std::string, std::string> files;  // Bytes by path, relative to the main file's folder.
  // The main file on this machine, if macros choose among its includes. Other definitions may then
  // need other files. It is never stored or sent.
  std::filesystem::path origin;
};

// Throws KernelError if the source is too large, has a path that is not a plain way down from the
// main file's folder, or has a line that can be read in two ways.
void CheckSource(const Source& source);

// Whether a source may hold a file by this name.
bool IsPlainPath(const std::filesystem::path& path);

}  // namespace okk
