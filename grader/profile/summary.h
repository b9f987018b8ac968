// A profile in words and rows, which the terminal and the page both show. Rows and advice that are
// about a line have its index in Profile::lines as their "lines".

#pragma once

#include <array>
#include <string>
#include <vector>

#include "grader/profile/profile.h"
#include "grader/report/document.h"

namespace okk {

struct OverlapPart {
  const char* name;
  double Overlap::* cycles;
};

inline constexpr std::array<OverlapPart, 5> kOverlapParts = {{
    {"transfer and compute", &Overlap::transfer_and_compute},
    {"transfer alone", &Overlap::transfer_only},
    {"compute alone", &Overlap::compute_only},
    {"control CPU alone", &Overlap::control_only},
    {"nothing (launch, waits)", &Overlap::idle},
}};

// As RunTitle. A launch that belongs to no problem is named by its function.
std::string ResultTitle(const CaseResult& result);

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
