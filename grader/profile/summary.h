// A profile in words and rows, which the terminal and the page both show. Rows and advice that are
// about a line have its index in Profile::lines as their "lines".

#pragma once

#include <string>
#include <vector>

#include "grader/profile/profile.h"
#include "grader/report/document.h"

namespace okk {

// Two columns with no headings: the totals, the bottleneck, traffic, work and memory.
DocumentSection FactsSection(const Recording& recording, const Profile& profile);

// Busy time by engine. With many cores, a row for each kind of core, in microseconds. The
// last section is their overlap.
std::vector<DocumentSection> EngineSections(const Recording& recording, const Profile& profile);

// A row for each of the first `count` lines of the profile.
DocumentSection LinesSection(const Recording& recording, const Profile& profile, size_t count);

DocumentSection AdviceSection(const Recording& recording, const Profile& profile);

// All of them, for a terminal.
std::string ProfileText(const Recording& recording, const Profile& profile, Colour colour);

}  // namespace okk
