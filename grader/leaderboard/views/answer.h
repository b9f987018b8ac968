#pragma once

#include <string>
#include <string_view>

#include "grader/leaderboard/views/findings.h"
#include "grader/report/document_page.h"

namespace okk {

struct Presentation {
  Colour colour = Colour::kOff;  // Of text.
  PageFrame frame;               // Of a page.
};

// `format` is "text", "json", "csv" or "html"; any other throws UsageError.
std::string RenderFindings(const Findings& findings, std::string_view format,
                           const Presentation& presentation = {});

}  // namespace okk
