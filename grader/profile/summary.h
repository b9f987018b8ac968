// A profile in words and rows, which the terminal and the page both show.

#pragma once

#include <string>
#include <vector>

#include "grader/profile/advice.h"
#include "grader/profile/profile.h"
#include "grader/report/table.h"

namespace okk {

inline constexpr std::string_view kNoAdvice = "Nothing that the profiler knows would save 1%.";

struct Section {
  std::string title;
  std::vector<Table::Column> columns;
  std::vector<std::vector<std::string>> rows;
};

// Two columns with no headings: the totals, the bottleneck, traffic, work and memory.
Section FactsSection(const Recording& recording, const Profile& profile);

// Busy time by engine. With many cores, a row for each kind of core, in microseconds. The
// last section is their overlap.
std::vector<Section> EngineSections(const Recording& recording, const Profile& profile);

// A row for each of the first `count` lines of the profile.
Section LinesSection(const Recording& recording, const Profile& profile, size_t count);

// "Saves up to 1,200 cycles (12%)."
std::string GainText(const Recording& recording, const Advice& advice);

// All of them, and the advice, for a terminal.
std::string ProfileText(const Recording& recording, const Profile& profile);

}  // namespace okk
