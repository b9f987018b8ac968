// What the pages of page.h share: the heading, what the grader said, and the parts of the overlap.

#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "grader/profile/page.h"

namespace okk {

// The whole page around the markup of its body.
std::string FramedPage(const std::string& title, const std::vector<CaseResult>& results,
                       const PageSettings& settings, const std::string& body);

// For each part: name, style, share and cycles, and its left and width on a bar of `whole` cycles.
nlohmann::json OverlapValues(const Recording& recording, const Profile& profile, Cycles whole);

// As an SVG length, from "0.00%" to "100.00%".
std::string BarLength(double part, double whole);

// A file's lines, without their ends.
std::vector<std::string> SourceLines(const std::string& text);

}  // namespace okk
