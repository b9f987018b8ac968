#include <fmt/core.h>

#include "grader/cli/board/board_options.h"
#include "grader/cli/board/commands.h"
#include "grader/cli/grading_options.h"
#include "grader/leaderboard/close.h"
#include "grader/leaderboard/views/answer.h"
#include "grader/leaderboard/views/investigation.h"

namespace okk {
namespace {

ExitStatus RunClose(const Arguments& arguments) {
  Database database = OpenChosenBoard(arguments);
  {
    const ProgressLine progress("Judging");
    const auto change = arguments.Has("reopen") ? ReopenContest : CloseContest;
    change(database, EffortWithProgress(arguments, progress));
  }
  const Findings findings = Investigate(database, {}, {.is_organiser = true});
  if (findings.closed_at && !findings.is_final)
    Tell("An extension still runs, and the ranking is final when it has ended.");
  fmt::print("{}", RenderFindings(findings, arguments.Has("json") ? "json" : "text",
                                  {.colour = ColourFor(stdout)}));
  return findings.judge_errors.empty() ? ExitStatus::kSuccess : ExitStatus::kInternalError;
}

}  // namespace

Command CloseCommand() {
  return {
      .name = "close",
      .summary = "end a contest, and judge its hidden cases",
      .description =
          "Ends the uploads at once, judges what is in the queue, judges the hidden cases on each "
          "team's counting submissions, and prints the final ranking. A running server does the "
          "same by itself at the deadline. If it is interrupted, run it again.",
      .options = {{"reopen", "",
                   "take uploads again, and leave the hidden cases out of the ranking"},
                  DatabaseOption(),
                  JobsOption(),
                  JsonOption()},
      .run = RunClose,
  };
}

}  // namespace okk
