#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace okk {

// A kernel as it is graded and stored: one file, and the quoted includes from its own folder.
struct Source {
  std::string main;                          // A key of `files`, such as "best.c".
  std::map<std::string, std::string> files;  // Bytes by path, relative to the main file's folder.
};

// The texts are cleaned. Throws UsageError if a file cannot be read, or is too large to compile.
Source ReadSource(const std::filesystem::path& main_file);

// For a source from anywhere. Throws KernelError if it is too large, or has a path that is not a
// plain way down from the main file's folder.
void CheckSource(const Source& source);

// C text as UTF-8 with no byte-order mark and \n for line ends, from UTF-8, UTF-16 or GBK.
std::string CleanSourceText(std::string bytes);

}  // namespace okk
