// The pieces of which the board's, a team's and the organiser's pages are made. Those that are JSON
// are values for a template.

#pragma once

#include <nlohmann/json.hpp>
#include <span>
#include <string>

#include "grader/leaderboard/site/layout.h"
#include "grader/leaderboard/views/findings.h"
#include "grader/report/document.h"

namespace okk {

// With the board's style sheets and scripts.
HttpResponse ShowBoardPage(const Visit& visit, SitePage page);

// This page again, with some parameters changed, or left out if they are empty.
std::string LinkChanging(const Visit& visit, const HttpFields& changes);

std::string SubmissionLink(int64_t submission);

// `name`, for a tooltip, and `short_name`, which keeps both ends of a long one.
nlohmann::json NameData(const std::string& name, int width = 44);

// `text`, and `tone`, which is a class.
nlohmann::json CellData(const Cell& cell);
Cell VerdictLabel(Verdict verdict);

// The part of a long list that the parameter `page` asks for.
struct Paging {
  static constexpr int64_t kRows = 50;

  Paging(const Visit& visit, int64_t total);

  template <class List>
  auto Of(const List& list) const {
    return std::span(list).subspan(first, count);
  }

  int64_t first = 0;
  int64_t count = 0;
  std::string markup;  // The links to the other pages.
};

// A row of a list of submissions.
nlohmann::json RecordData(const Findings& findings, const Record& record);

// Short while a record is near the front of the queue, and 0 if none waits.
int RefreshWhileWaiting(const Findings& findings);

// The markup of the notes on where the contest stands, and of its announcements.
std::string StatusMarkup(const Visit& visit, const Findings& findings,
                         const std::vector<std::string>& own_notes = {});

// The markup of the scoring rule, and of what the cycles are.
std::string ScoringMarkup(const Visit& visit, const Findings& findings);

}  // namespace okk
