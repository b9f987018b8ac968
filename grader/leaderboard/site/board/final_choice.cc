#include "grader/leaderboard/site/board/final_choice.h"

#include <algorithm>
#include <ranges>

#include "grader/leaderboard/entry.h"

namespace okk {

FinalChoice::FinalChoice(const Visit& visit, const Findings& findings) : findings_(findings) {
  const bool takes_part = visit.team && visit.team->status == TeamStatus::kActive;
  for (const ContestProblem* entry : VisibleProblems(visit.contest, visit.viewer())) {
    if (visit.is_organiser || (takes_part && !WhyOver(visit.database, visit.contest, visit.team->id,
                                                      {entry}, std::chrono::system_clock::now()))) {
      open_problems_.insert(entry->problem->name());
    }
  }
  for (const Choice& choice : LoadChoices(visit.database)) {
    if (choice.is_withdrawal) {
      chosen_.erase(choice.submission);
    } else {
      chosen_.insert(choice.submission);
    }
  }
}

void FinalChoice::AddTo(const Record& record, nlohmann::json& row) const {
  const RunSummary summary = Summarise(findings_.board, record);
  // One that waits has no problem yet, and so no place on the board.
  bool is_open = record.queue_position && !open_problems_.empty();
  bool is_final = record.queue_position && chosen_.contains(record.submission.id);
  bool can_count = record.queue_position.has_value();
  if (summary.problem) {
    const size_t public_count = summary.problem->public_count();
    const auto passed = std::ranges::count(record.run->results | std::views::take(public_count),
                                           Verdict::kPass, &CaseResult::verdict);
    const bool needs_all = findings_.problem_terms.at(summary.problem->name).must_pass_all;
    is_open = open_problems_.contains(summary.problem->name);
    is_final = summary.is_final;
    can_count = std::cmp_greater_equal(passed, needs_all ? public_count : 1) &&
                !record.submission.void_reason && !record.timeliness.is_practice;
  }
  row["is_final"] = is_final;
  row["may_choose"] = is_open && can_count && !is_final;
  row["may_undo"] = is_open && is_final;
}

}  // namespace okk
