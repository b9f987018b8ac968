#pragma once

#include <string>
#include <string_view>

#include "grader/leaderboard/views/document.h"
#include "grader/leaderboard/views/findings.h"

namespace okk {

// `format` is "text", "json", "csv" or "html"; any other throws UsageError.
std::string RenderFindings(const Findings& findings, std::string_view format,
                           const PageFrame* frame = nullptr);

}  // namespace okk
