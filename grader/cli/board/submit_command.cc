#include <fmt/core.h>

#include "grader/cli/board/board_options.h"
#include "grader/cli/board/commands.h"
#include "grader/cli/grading_options.h"
#include "grader/leaderboard/fingerprint.h"
#include "grader/leaderboard/views/answer.h"
#include "grader/leaderboard/views/investigation.h"
#include "grader/leaderboard/views/wording.h"

namespace okk {
namespace {

void PrintResults(std::string_view results, std::string_view submissions) {
  PrintOrExplain(results, fmt::format("your files are stored, and 'leaderboard --submission {}' "
                                      "shows their results",
                                      submissions));
}

ExitStatus SubmitToServer(const ContestClient& server, const Arguments& arguments,
                          const std::vector<Solution>& solutions, const std::string& format) {
  const std::string submissions = server.Upload(arguments.Value("team").value_or(""), solutions);
  Tell(fmt::format("Stored as submission {}; it will be judged even if you stop waiting",
                   submissions));
  const ServerAnswer answer = server.AwaitResults(submissions, format, Tell);
  PrintResults(answer.body, submissions);
  return StatusOf({{.verdict = answer.verdict}});
}

ExitStatus RunSubmit(const Arguments& arguments) {
  arguments.AllowOneOf({"server", "at"});
  const std::string format = arguments.Has("json") ? "json" : "text";
  const std::vector<Solution> solutions = ReadSolutions(arguments.operands());
  if (const std::optional<ContestClient> server = ChosenServer(arguments)) {
    return SubmitToServer(*server, arguments, solutions, format);
  }
  if (!arguments.Has("team")) throw UsageError("name your team with --team");
  Database database = OpenOrCreateChosenBoard(arguments);
  const std::string team = *arguments.Value("team");
  const Contest contest = StoredContest(database, HiddenCases::kSkip);
  if (!contest.text.empty() && !FindTeam(database, team)) {
    throw UsageError(fmt::format(
        "the contest has no team \"{}\"; 'team list' shows its teams, and 'team issue' adds one",
        team));
  }
  std::optional<UnixSeconds> arrived;
  if (arguments.Has("at")) arrived = contest.zone.Parse(*arguments.Value("at"));
  if (arrived > Now()) throw UsageError("--at names a time that is still to come");
  Question question{.view = View::kSubmissions};
  {
    const ProgressLine progress("Judging");
    question.submissions =
        SubmitNow(database, team, solutions, EffortWithProgress(arguments, progress), arrived);
  }
  const Findings findings = Investigate(database, question, {.is_organiser = true});
  PrintResults(RenderFindings(findings, format, {.colour = ColourFor(stdout)}),
               NumberList(question.submissions));
  return StatusOf({{.verdict = findings.WorstVerdict()}});
}

}  // namespace

Command SubmitCommand() {
  return {
      .name = "submit",
      .operands = "FILE...",
      .summary = "judge kernels for the leaderboard",
      .description =
          "Judges each file under a fresh secret seed of its own, stores it with its includes and "
          "results, and prints the team's rank and each case's change from its previous best. A "
          "team's best work counts, so a broken submission costs nothing.",
      .options =
          {{"team", "NAME", "your team; with --server, the token says which"},
           {"at", "TIME",
            "for the organiser: when the team handed it in (default: it counts as punctual)"},
           DatabaseOption(),
           ServerOption(),
           TokenOption(),
           JobsOption(),
           JsonOption()},
      .run = RunSubmit,
  };
}

}  // namespace okk
