#include <fmt/core.h>

#include <filesystem>

#include "base/files.h"
#include "grader/cli/board/board_options.h"
#include "grader/cli/board/commands.h"
#include "grader/cli/grading_options.h"
#include "grader/leaderboard/fingerprint.h"
#include "grader/leaderboard/store/activity.h"
#include "grader/leaderboard/views/answer.h"
#include "grader/leaderboard/views/folders.h"
#include "grader/leaderboard/views/investigation.h"

namespace okk {
namespace {

// The chart of the lead reads every submission, and the command's time must not grow with them.
constexpr int64_t kMostChartedSubmissions = 5000;

std::vector<Option> QuestionOptions() {
  return {{"problem", "NAME", "rank on one problem, beside all of its shipped solutions"},
          {"top", "N", "how many teams get a column of cycles (default: 10)"},
          {"team", "NAME", "a team's history, and what counts for it"},
          {"submission", "N,...", "the results and diagnostics of submissions"},
          {"compare", "N,M", "two submissions, case by case"},
          {"copies", "",
           "work that is like another team's or a shipped solution, or makes identical calls"},
          {"similar", "", "only the first part of that: the pairs, the most similar first"},
          {"evidence", "N,M", "such a pair side by side; M may be a shipped file, such as best.c"},
          {"at", "TIME", "the ranking as of a moment, such as '2030-03-15 18:00'"},
          {"edition", "N", "the results of an edition before a rejudge"}};
}

// Starts a new board, and brings its reference rows up to date if it is this grader's.
void PrepareBoard(Database& database, const Question& question, const Arguments& arguments) {
  const Contest contest = StoredContest(database, HiddenCases::kRead);
  const Edition wanted = WantedEdition(database, contest);
  const Edition current = OfferEdition(database, wanted);
  if (const std::optional<std::string> mismatch = ExplainMismatch(current, wanted)) {
    Tell(fmt::format("Note: {}.", *mismatch));
    return;
  }
  if (question.edition) return;
  if (question.view == View::kRanking || question.view == View::kCopies) {
    const ProgressLine progress("Timing the shipped solutions, once");
    TimeShippedSolutions(database, contest, SelectEdition(database, question),
                         EffortWithProgress(arguments, progress));
  }
  if (question.IsAboutCopies()) {
    const ProgressLine progress("Tracing the calls, once");
    TraceForCopies(database, contest, SelectEdition(database, question), question.pair,
                   EffortWithProgress(arguments, progress));
  }
}

std::string AskDatabase(const Question& question, const std::string& format,
                        const Arguments& arguments) {
  if (arguments.Has("sources") && (question.view == View::kRanking || question.IsAboutCopies())) {
    throw UsageError("--sources needs --team, --submission or --compare");
  }
  Database database = OpenChosenBoard(arguments);
  std::error_code no_such_page;
  if (std::filesystem::equivalent(arguments.Value("html").value_or(""), database.path(),
                                  no_such_page)) {
    throw UsageError("--html names the database itself");
  }
  PrepareBoard(database, question, arguments);
  const bool is_public = arguments.Has("public");
  Findings findings = Investigate(database, question,
                                  {.is_organiser = !is_public,
                                   .sees_hidden_cases = arguments.Has("reveal"),
                                   .is_guest = is_public});
  if (format == "html" && question.view == View::kRanking &&
      LoadNewest(database).submission <= kMostChartedSubmissions) {
    findings.lead = LeadOf(database, findings);
  }
  if (const std::optional<std::filesystem::path> root = arguments.Value("sources")) {
    for (const Record& record : findings.records) {
      SaveSubmission(database, record.submission.id, *root / std::to_string(record.submission.id));
    }
  }
  return RenderFindings(findings, format, {.colour = ColourFor(stdout)});
}

ExitStatus RunLeaderboard(const Arguments& arguments) {
  arguments.AllowOneOf({"json", "csv", "html"});
  arguments.AllowOneOf({"server", "reveal", "public"});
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
       {"public", "", "show what teams see now: with any freeze and aliases"},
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
          "records as unranked references, and explains the scoring in force.",
      .options = options,
      .run = RunLeaderboard,
  };
}

}  // namespace okk
