#include <fmt/core.h>

#include <filesystem>

#include "base/files.h"
#include "grader/cli/board/board_options.h"
#include "grader/cli/board/commands.h"
#include "grader/cli/grading_options.h"
#include "grader/leaderboard/fingerprint.h"
#include "grader/leaderboard/views/answer.h"
#include "grader/leaderboard/views/investigation.h"

namespace okk {
namespace {

std::vector<Option> QuestionOptions() {
  return {{"problem", "NAME", "rank on one problem, beside all of its shipped solutions"},
          {"top", "N", "how many teams get a column of cycles (default: 10)"},
          {"team", "NAME", "a team's history, and what counts for it"},
          {"submission", "N,...", "the results and diagnostics of submissions"},
          {"compare", "N,M", "two submissions, case by case"},
          {"copies", "", "submissions that behave like a shipped solution or another team's"},
          {"edition", "N", "the results of an edition before a rejudge"}};
}

// Starts a new board, and brings its reference rows up to date if it is this grader's.
void PrepareBoard(Database& database, const Question& question, const Arguments& arguments) {
  const Contest contest = StoredContest(database, HiddenCases::kRead);
  const Edition wanted = WantedEdition(database, contest);
  const Edition current = OfferEdition(database, wanted);
  if (const std::optional<std::string> mismatch = ExplainMismatch(current, wanted)) {
    Tell(fmt::format("Note: {}.", *mismatch));
  } else if (!question.edition &&
             (question.view == View::kRanking || question.view == View::kCopies)) {
    const ProgressLine progress("Timing the shipped solutions, once");
    TimeShippedSolutions(database, contest, SelectEdition(database, question),
                         EffortWithProgress(arguments, progress));
  }
}

void SaveSources(Database& database, const Findings& findings, const std::filesystem::path& root) {
  for (const Record& record : findings.records) {
    for (const auto& [name, bytes] : LoadSource(database, record.submission.id).files) {
      const std::filesystem::path path = root / std::to_string(record.submission.id) / name;
      std::error_code ignored;  // WriteFile names the cause.
      std::filesystem::create_directories(path.parent_path(), ignored);
      if (std::filesystem::exists(path, ignored) && ReadFile(path) != bytes) {
        throw UsageError(fmt::format("{} exists already, and differs", path.string()));
      }
      WriteFile(path, bytes);
    }
  }
}

std::string AskDatabase(const Question& question, const std::string& format,
                        const Arguments& arguments) {
  if (arguments.Has("sources") &&
      (question.view == View::kRanking || question.view == View::kCopies)) {
    throw UsageError("--sources needs --team, --submission or --compare");
  }
  Database database = OpenChosenBoard(arguments);
  std::error_code no_such_page;
  if (std::filesystem::equivalent(arguments.Value("html").value_or(""), database.path(),
                                  no_such_page)) {
    throw UsageError("--html names the database itself");
  }
  PrepareBoard(database, question, arguments);
  const Findings findings = Investigate(
      database, question, {.is_organiser = true, .sees_hidden_cases = arguments.Has("reveal")});
  if (arguments.Has("sources")) SaveSources(database, findings, *arguments.Value("sources"));
  return RenderFindings(findings, format, {.colour = ColourFor(stdout)});
}

ExitStatus RunLeaderboard(const Arguments& arguments) {
  arguments.AllowOneOf({"json", "csv", "html"});
  arguments.AllowOneOf({"server", "reveal"});
  arguments.AllowOneOf({"server", "sources"});
  std::string format = "text";
  for (const char* other : {"json", "csv", "html"}) {
    if (arguments.Has(other)) format = other;
  }
  QuestionFields fields;
  for (const Option& option : QuestionOptions()) {
    if (!arguments.Has(option.name)) continue;
    fields[option.name] = option.value.empty() ? "yes" : *arguments.Value(option.name);
  }

  const std::optional<ContestClient> server = ChosenServer(arguments);
  const std::string answer = server ? server->Ask(fields, format).body
                                    : AskDatabase(ParseQuestion(fields), format, arguments);
  if (format == "html") {
    WriteFile(*arguments.Value("html"), answer);
  } else {
    fmt::print("{}", answer);
  }
  return ExitStatus::kSuccess;
}

}  // namespace

Command LeaderboardCommand() {
  std::vector<Option> options = QuestionOptions();
  options.insert(
      options.end(),
      {{"reveal", "", "show the shapes, cycles and diagnostics of hidden cases, once judged"},
       {"sources", "DIR", "also save the files of the submissions shown, in DIR/N"},
       DatabaseOption(),
       ServerOption(),
       TokenOption(),
       JobsOption(),
       JsonOption(),
       {"csv", "", "print CSV in place of text"},
       {"html", "FILE", "write a self-contained page with charts"}});
  return {
      .name = "leaderboard",
      .summary = "show the ranking, a team's history, or submissions",
      .description =
          "Shows the ranking and each case's cycles, with the shipped solutions and the silicon "
          "records as unranked references. On each case, places one to five earn 6 to 2 points and "
          "any other pass 1.",
      .options = options,
      .run = RunLeaderboard,
  };
}

}  // namespace okk
