#include "grader/leaderboard/views/answer.h"

#include <fmt/core.h>

#include "grader/leaderboard/views/copies_views.h"
#include "grader/leaderboard/views/data.h"
#include "grader/leaderboard/views/ranking_document.h"
#include "grader/leaderboard/views/team_documents.h"

namespace okk {
namespace {

constexpr int kPageWidth = 140;  // In letters.

Document DocumentOf(const Findings& findings, int width) {
  switch (findings.question.view) {
    case View::kRanking:
      return RankingDocument(findings);
    case View::kHistory:
      return HistoryDocument(findings);
    case View::kSubmissions:
      return SubmissionsDocument(findings);
    case View::kComparison:
      return ComparisonDocument(findings);
    case View::kCopies:
    case View::kSimilar:
      return CopiesDocument(findings);
    case View::kEvidence:
      return EvidenceDocument(findings, width);
  }
  throw std::logic_error("unknown view");
}

}  // namespace

std::string RenderFindings(const Findings& findings, std::string_view format,
                           const Presentation& presentation) {
  if (format == "text")
    return DocumentText(DocumentOf(findings, kTerminalWidth), presentation.colour);
  if (format == "html") return DocumentPage(DocumentOf(findings, kPageWidth), presentation.frame);
  if (format == "json") return FindingsJson(findings);
  if (format == "csv") return FindingsCsv(findings);
  throw UsageError(fmt::format("the format is text, json, csv or html, not '{}'", format));
}

}  // namespace okk
