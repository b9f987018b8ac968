// The differences between two submissions' files, line by line.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "device_model/control_cpu/source/source.h"

namespace okk {

// Without their ends, which may be CRLF.
std::vector<std::string_view> SplitLines(std::string_view text);

struct DiffLine {
  int before = 0;  // Its number in each file, or 0 where it is missing.
  int after = 0;
  std::string_view text;
};

struct FileDiff {
  std::string before;  // Its name in each source, or empty where it is missing.
  std::string after;
  int removed = 0;
  int added = 0;
  std::vector<std::vector<DiffLine>> hunks;  // The changes, with a few lines around them.
  bool is_too_large = false;                 // Then it has no hunks and no counts.
};

// From the first change in a file to its last, in both sources and over all files. The search takes
// time for the square of it.
inline constexpr size_t kMostComparedLines = 8000;

// Only of the files that differ. The main files are a pair whatever their names, and come first.
// The sources must outlive the result.
std::vector<FileDiff> CompareSources(const Source& before, const Source& after);

}  // namespace okk
