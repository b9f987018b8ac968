#include "grader/leaderboard/site/board/submission_header.h"

#include "grader/leaderboard/site/board/final_choice.h"
#include "grader/leaderboard/site/board/parts.h"
#include "grader/leaderboard/store/activity.h"
#include "grader/leaderboard/views/record_wording.h"

namespace okk {

std::string SubmissionHeader(const Visit& visit, const Findings& findings, const Record& record,
                             SubmissionTab tab) {
  const Submission& submission = record.submission;
  nlohmann::json values = RecordData(findings, record);
  FinalChoice(visit, findings).AddTo(record, values);
  SubmissionFilter earlier = {.team = submission.team, .before = submission.id};
  if (const BoardProblem* problem = Summarise(findings.board, record).problem) {
    earlier.problem = problem->id;
  }
  for (const int64_t before : ListSubmissions(visit.database, earlier, 0, 1)) {
    values["before"] = before;
  }
  values["time"] = findings.zone.Full(submission.submitted_at);
  values["note"] = StandingNote(record);
  values["is_void"] = submission.void_reason.has_value();
  values["is_organiser"] = visit.is_organiser;
  values["shows_source"] = tab == SubmissionTab::kSource;
  return FillSite(visit, "board/submission_header.html", values);
}

}  // namespace okk
