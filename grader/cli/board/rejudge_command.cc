#include <fmt/core.h>

#include "grader/cli/board/board_options.h"
#include "grader/cli/board/commands.h"
#include "grader/cli/grading_options.h"
#include "grader/leaderboard/fingerprint.h"
#include "grader/leaderboard/rejudge.h"
#include "grader/leaderboard/views/data.h"
#include "grader/leaderboard/views/investigation.h"
#include "grader/leaderboard/views/ranking_document.h"

namespace okk {
namespace {

RejudgeOutcome RejudgeWithProgress(const Arguments& arguments) {
  std::optional<Contest> contest;
  if (arguments.Has("contest")) contest = ReadContest(*arguments.Value("contest"));
  Database database = contest ? OpenOrCreateChosenBoard(arguments) : OpenChosenBoard(arguments);
  const ProgressLine progress("Rejudging");
  const Effort effort = EffortWithProgress(arguments, progress);
  RejudgeOutcome outcome = Rejudge(database, contest,
                                   {.apply = arguments.Has("apply"),
                                    .only_changed = arguments.Has("only-changed"),
                                    .effort = effort});
  // A server that is running shows the new edition at once, and times nothing for it.
  if (arguments.Has("apply")) {
    TimeShippedSolutions(database, StoredContest(database, HiddenCases::kRead),
                         SelectEdition(database, {}), effort);
  }
  return outcome;
}

ExitStatus RunRejudge(const Arguments& arguments) {
  const RejudgeOutcome outcome = RejudgeWithProgress(arguments);
  fmt::print("{}", arguments.Has("json")
                       ? RejudgeJson(outcome)
                       : DocumentText(RejudgeDocument(outcome), ColourFor(stdout)));
  return outcome.judge_errors == 0 ? ExitStatus::kSuccess : ExitStatus::kInternalError;
}

}  // namespace

Command RejudgeCommand() {
  return {
      .name = "rejudge",
      .summary = "judge the stored submissions again",
      .description =
          "Judges every stored submission again, with its own seed, and previews the changes of "
          "rank. The board changes only with --apply, which reuses the preview's results. The old "
          "results are kept.",
      .options = {{"apply", "", "adopt the new results"},
                  {"contest", "FILE", "new settings (default: the board's own)"},
                  {"only-changed", "",
                   "judge only where the fingerprint changed or the judge failed"},
                  DatabaseOption(),
                  JobsOption(),
                  JsonOption()},
      .run = RunRejudge,
  };
}

}  // namespace okk
