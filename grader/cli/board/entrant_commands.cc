// What a team does besides submitting.

#include <fmt/core.h>

#include "grader/cli/board/board_options.h"
#include "grader/cli/board/commands.h"
#include "grader/leaderboard/entry.h"
#include "grader/leaderboard/views/findings.h"

namespace okk {
namespace {

ExitStatus RunFinal(const Arguments& arguments) {
  const int64_t submission = ParseNumberField("final", arguments.operands().front());
  if (const std::optional<ContestClient> server = ChosenServer(arguments)) {
    fmt::print("{}", server->ChooseFinal(submission, arguments.Has("undo")));
    return ExitStatus::kSuccess;
  }
  Database database = OpenChosenBoard(arguments);
  fmt::print("{}\n",
             ChooseFinal(database, {.is_organiser = true}, submission, arguments.Has("undo")));
  CompleteRanking(database, arguments);
  return ExitStatus::kSuccess;
}

ExitStatus RunRegister(const Arguments& arguments) {
  if (!arguments.Has("server") || !arguments.Has("invitation")) {
    throw UsageError("register needs --server and --invitation");
  }
  const ContestClient server(*arguments.Value("server"), "");
  PrintOrExplain(server.Register(arguments.operands().front(), *arguments.Value("invitation")),
                 "the team is registered, and the organiser can give it another token");
  Tell("Keep the token, which cannot be shown again. 'submit' takes it from OKK_TOKEN.");
  return ExitStatus::kSuccess;
}

}  // namespace

Command FinalCommand() {
  return {
      .name = "final",
      .operands = "N",
      .summary = "choose the submission that counts for a problem",
      .description =
          "Makes submission N the only one that counts for its problem, also on the hidden cases. "
          "Later submissions do not replace it. A team can choose again as long as it can submit.",
      .options = {{"undo", "", "let the team's best work count again"},
                  DatabaseOption(),
                  ServerOption(),
                  TokenOption()},
      .run = RunFinal,
  };
}

Command RegisterCommand() {
  return {
      .name = "register",
      .operands = "NAME",
      .summary = "join a contest with its invitation code",
      .description =
          "Adds a team to a contest that has an invitation code, and prints a line of "
          "CSV with its name and token.",
      .options = {{"invitation", "CODE", "the code that the organiser gave out"},
                  {"server", "URL", "the contest's server"}},
      .run = RunRegister,
  };
}

}  // namespace okk
