// The answers about copies, in every format.

#pragma once

#include <string>

#include "grader/leaderboard/views/findings.h"
#include "grader/report/document.h"
#include "grader/report/json.h"

namespace okk {

Document CopiesDocument(const Findings& findings);

// `width` is that of the two sources together, in letters.
Document EvidenceDocument(const Findings& findings, int width);

// For kCopies, kSimilar and kEvidence.
void AddCopiesJson(const Findings& findings, Json& json);
std::string CopiesCsv(const Findings& findings);

}  // namespace okk
