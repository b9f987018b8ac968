// What the organiser takes out of a board.

#include <fmt/core.h>

#include "grader/cli/board/board_options.h"
#include "grader/cli/board/commands.h"
#include "grader/cli/grading_options.h"
#include "grader/leaderboard/fingerprint.h"
#include "grader/leaderboard/views/folders.h"
#include "grader/leaderboard/views/gradebook.h"
#include "grader/leaderboard/views/investigation.h"
#include "grader/leaderboard/views/wording.h"

namespace okk {
namespace {

Database OpenStartedBoard(const Arguments& arguments) {
  Database database = OpenChosenBoard(arguments);
  if (!CurrentEdition(database))
    throw UsageError("the board has no contest or submission yet; 'serve' gives it its contest");
  return database;
}

ExitStatus RunArchive(const Arguments& arguments) {
  Database database = OpenStartedBoard(arguments);
  const std::filesystem::path root = arguments.operands().front();
  WriteArchive(database, root, arguments.Has("reveal"));
  fmt::print("Wrote {}\n", Escape((root / "index.html").string()));
  return ExitStatus::kSuccess;
}

ExitStatus RunGradebook(const Arguments& arguments) {
  arguments.AllowOneOf({"json", "bom"});
  Database database = OpenStartedBoard(arguments);
  const Findings ranking =
      Investigate(database, {.at = arguments.Value("at")}, {.is_organiser = true});
  if (!ranking.is_final && !ranking.as_of)
    Tell("Note: the ranking is not final, so these points may change.");
  if (!ranking.judge_errors.empty()) {
    Tell(fmt::format(
        "Note: the judge failed on {}; 'rejudge --only-changed --apply' judges them again.",
        Counted(std::ssize(ranking.judge_errors), "submission")));
  }
  fmt::print("{}{}", arguments.Has("bom") ? "\xEF\xBB\xBF" : "",
             RenderGradebook(database, ranking, arguments.Has("json") ? "json" : "csv"));
  return ExitStatus::kSuccess;
}

ExitStatus RunLog(const Arguments& arguments) {
  arguments.AllowOneOf({"json", "csv"});
  Database database = OpenChosenBoard(arguments);
  const char* format = arguments.Has("json") ? "json" : "text";
  fmt::print("{}", RenderLog(database, StoredContest(database, HiddenCases::kSkip).zone,
                             arguments.Has("csv") ? "csv" : format, ColourFor(stdout)));
  return ExitStatus::kSuccess;
}

ExitStatus RunSources(const Arguments& arguments) {
  Database database = OpenStartedBoard(arguments);
  const std::filesystem::path root = arguments.operands().front();
  const int64_t saved = ExportSources(database, root, arguments.Has("counting"));
  fmt::print("Saved {}, listed in {}\n", Counted(saved, "submission"),
             Escape((root / "index.csv").string()));
  return ExitStatus::kSuccess;
}

}  // namespace

Command ArchiveCommand() {
  return {
      .name = "archive",
      .operands = "DIR",
      .summary = "write a finished contest as static pages",
      .description =
          "Writes the final ranking, the announcements, and each problem's statement and "
          "results, as pages that need no server. They hold what all teams could see, so aliases "
          "stay.",
      .options = {{"reveal", "", "also publish the shapes and cycles of hidden cases"},
                  DatabaseOption()},
      .run = RunArchive,
  };
}

Command GradebookCommand() {
  return {
      .name = "gradebook",
      .summary = "print every team's points as CSV",
      .description =
          "Prints a row for each team, even one that sent nothing: the roster's columns, "
          "the total, the points for each problem and case, and how late the work was.",
      .options = {{"at", "TIME", "as of a moment, such as '2030-03-15 18:00'"},
                  {"bom", "", "start with a byte-order mark, which tells Excel that it is UTF-8"},
                  DatabaseOption(),
                  JsonOption()},
      .run = RunGradebook,
  };
}

Command LogCommand() {
  return {
      .name = "log",
      .summary = "show who corrected or decided what, and why",
      .description =
          "Lists every correction, extension, choice, announcement and change of teams or "
          "settings, the oldest first.",
      .options = {DatabaseOption(), JsonOption(), {"csv", "", "print CSV in place of text"}},
      .run = RunLog,
  };
}

Command SourcesCommand() {
  return {
      .name = "sources",
      .operands = "DIR",
      .summary = "save the files of all submissions",
      .description =
          "Saves each submission in DIR/TEAM/PROBLEM/NUMBER, and lists them in DIR/index.csv.",
      .options = {{"counting", "", "only those that count on some case"}, DatabaseOption()},
      .run = RunSources,
  };
}

}  // namespace okk
