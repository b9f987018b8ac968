// What the organiser decides while a contest runs. A server sees each change at once.

#include <fmt/core.h>

#include "grader/cli/board/board_options.h"
#include "grader/cli/board/commands.h"
#include "grader/cli/grading_options.h"
#include "grader/leaderboard/decisions.h"
#include "grader/leaderboard/store/announcements.h"
#include "grader/leaderboard/store/corrections.h"
#include "grader/leaderboard/views/findings.h"

namespace okk {
namespace {

ExitStatus RunAnnounce(const Arguments& arguments) {
  if (arguments.Has("undo") != arguments.operands().empty())
    throw UsageError("announce takes a text, or --undo N");
  Database database = OpenChosenBoard(arguments);
  if (arguments.Has("undo")) {
    const int64_t id = ParseNumberField("--undo", *arguments.Value("undo"));
    WithdrawAnnouncement(database, id);
    fmt::print("Announcement {} is withdrawn.\n", id);
    return ExitStatus::kSuccess;
  }
  fmt::print("Posted as announcement {}.\n",
             Announce(database, arguments.operands().front(), arguments.Value("problem")));
  return ExitStatus::kSuccess;
}

ExitStatus RunExtend(const Arguments& arguments) {
  arguments.AllowOneOf({"until", "hours", "undo"});
  const bool undoes = arguments.Has("undo");
  if (!undoes && !arguments.Has("until") && !arguments.Has("hours")) {
    throw UsageError("extend needs --until, --hours or --undo");
  }
  Database database = OpenChosenBoard(arguments);
  const Extension extension = {.problem = arguments.Value("problem"),
                               .until = arguments.Value("until"),
                               .hours = arguments.Integer("hours", 1, kMostExtensionHours),
                               .reason = ReadReason(arguments, false)};
  for (const std::string& subject :
       ExtendDeadline(database, RequireTeam(database, arguments.operands().front()), extension)) {
    fmt::print("{} the deadline of {}.\n", undoes ? "Restored" : "Extended", Escape(subject));
  }
  CompleteRanking(database, arguments);
  return ExitStatus::kSuccess;
}

ExitStatus RunUnfreeze(const Arguments& arguments) {
  Database database = OpenChosenBoard(arguments);
  const bool lifts = !arguments.Has("undo");
  LiftFreeze(database, lifts);
  fmt::print("{}\n", lifts ? "Teams now see the whole ranking." : "The board is frozen again.");
  return ExitStatus::kSuccess;
}

ExitStatus RunVoid(const Arguments& arguments) {
  const bool undoes = arguments.Has("undo");
  const std::string reason = ReadReason(arguments, !undoes);
  std::vector<int64_t> ids;
  for (const std::string& list : arguments.operands()) {
    for (const std::string& number : SplitAtCommas(list))
      ids.push_back(ParseNumberField("void", number));
  }
  Database database = OpenChosenBoard(arguments);
  Transaction transaction(database, Transaction::kWrite);
  std::string lines;
  for (const int64_t id : ids) {
    (undoes ? RestoreSubmission : VoidSubmission)(database, id, reason);
    lines += fmt::format("Submission {} of team {} is {}void.\n", id,
                         Escape(TeamName(database, RequireSubmission(database, id).team)),
                         undoes ? "no longer " : "");
  }
  transaction.Commit();
  fmt::print("{}", lines);
  // No server may be running to judge what went back into the queue.
  for (const int64_t id : ids) JudgeQueued(database, id, ReadJobs(arguments));
  CompleteRanking(database, arguments);
  return ExitStatus::kSuccess;
}

}  // namespace

Command AnnounceCommand() {
  return {
      .name = "announce",
      .operands = "[TEXT]",
      .summary = "post an announcement",
      .description = "Shows the text above the ranking and on each team's page.",
      .options = {{"problem", "NAME", "it is about this problem, and is hidden until that starts"},
                  {"undo", "N", "withdraw announcement N"},
                  DatabaseOption()},
      .run = RunAnnounce,
  };
}

Command ExtendCommand() {
  return {
      .name = "extend",
      .operands = "TEAM",
      .summary = "give one team a later deadline",
      .description =
          "Gives the team its own deadline, in place of any earlier extension. Any late period "
          "follows it. It also covers what the team has sent already, and holds after the close.",
      .options = {{"until", "TIME", "the new deadline, such as '2030-03-17 18:00'"},
                  {"hours", "N", "so much later than each problem's deadline"},
                  {"problem", "NAME", "only on this problem (default: on all)"},
                  {"undo", "", "take the extension back"},
                  ReasonOption(),
                  DatabaseOption()},
      .run = RunExtend,
  };
}

Command UnfreezeCommand() {
  return {
      .name = "unfreeze",
      .summary = "show teams the ranking after a freeze",
      .description = "Lifts the contest's freeze, which otherwise outlasts the close.",
      .options = {{"undo", "", "freeze the board again, as of the same time"}, DatabaseOption()},
      .run = RunUnfreeze,
  };
}

Command VoidCommand() {
  return {
      .name = "void",
      .operands = "N...",
      .summary = "take submissions out of the ranking or the queue",
      .description =
          "A void submission counts for nothing, and its team's other work counts in "
          "its place. It stays stored, and its team sees the reason.",
      .options = {{"reason", "TEXT", "why, for the team and the log"},
                  {"undo", "", "let it count again"},
                  DatabaseOption(),
                  JobsOption()},
      .run = RunVoid,
  };
}

}  // namespace okk
