// A profile in words: the facts that the terminal and the page both show, and the terminal's text.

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

// A figure and what explains it, in the thread's language.
struct Fact {
  std::string name;
  std::string figure;
  std::string remark;
  std::string_view joint = ", ";  // Between the two, in a sentence. Empty to leave the figure out.
};

// First the time, its bound, the bottleneck and the traffic. Then work, memory and counters.
inline constexpr size_t kMainFacts = 4;
std::vector<Fact> Facts(const Recording& recording, const Profile& profile);

// Such as "13.5 MiB".
std::string BytesText(double bytes);

std::string CyclesText(double cycles);

// Empty for a control CPU. Its events are stretches of its work, whose number means nothing.
std::string CommandCountText(const Usage& usage, const EngineUsage& engine);

std::string ProfileText(const Recording& recording, const Profile& profile, Colour colour);

}  // namespace okk
