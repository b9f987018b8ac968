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

// Throws UsageError if the main file cannot be read.
Source ReadSource(const std::filesystem::path& main_file);

}  // namespace okk
