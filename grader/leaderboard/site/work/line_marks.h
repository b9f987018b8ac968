// Finds the source lines that a result's messages are about, for the editor to show them there.

#pragma once

#include <string>
#include <vector>

#include "grader/judge/judge.h"

namespace okk {

struct LineMark {
  std::string file;
  int line = 0;
  bool is_error = false;
  std::string text;

  bool operator==(const LineMark&) const = default;
};

std::vector<LineMark> LineMarksOf(const CaseResult& result, const std::vector<std::string>& files);

}  // namespace okk
