#include "grader/cli/board/board_options.h"
#include "grader/cli/board/commands.h"
#include "grader/leaderboard/store/acts.h"
#include "grader/leaderboard/store/site_keys.h"

namespace okk {
namespace {

ExitStatus RunOrganiser(const Arguments& arguments) {
  Database database = OpenChosenBoard(arguments);
  Transaction transaction(database, Transaction::kWrite);
  PrintOrExplain(IssueOrganiserToken(database) + "\n", "the token before stays in force");
  RecordAct(database, {"issue", "the organiser's token"});
  transaction.Commit();
  return ExitStatus::kSuccess;
}

}  // namespace

Command OrganiserCommand() {
  return {
      .name = "organiser",
      .summary = "print a token for the organiser's pages",
      .description =
          "Prints a new token, with which the organiser signs in on the contest's site. It ends "
          "the one before, and cannot be shown again.",
      .options = {DatabaseOption()},
      .run = RunOrganiser,
  };
}

}  // namespace okk
