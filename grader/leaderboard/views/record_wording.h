// What documents and the site's pages say about a team and its submissions.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/leaderboard/views/findings.h"
#include "grader/report/document.h"

namespace okk {

std::string RankSentence(const Findings& findings, const Standing& team);

// For a history: the team's rank, or why it has none; and its alias and extensions.
std::string TeamSentence(const Findings& history);
std::vector<std::string> OwnTermsNotes(const Findings& history);

// Of a submission without a run.
std::string WaitingText(const Record& record);

std::optional<Cycles> PassingCycles(const CaseResult& result);

// "final, 3 cases"
Cell CountingCell(const Record& record, const RunSummary& summary);

// Why a submission earns less than its results would, or else empty.
std::string StandingNote(const Record& record);

}  // namespace okk
