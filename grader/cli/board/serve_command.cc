#include <fmt/core.h>

#include <algorithm>

#include "grader/cli/board/board_options.h"
#include "grader/cli/board/commands.h"
#include "grader/cli/grading_options.h"
#include "grader/leaderboard/fingerprint.h"
#include "grader/leaderboard/server/queue_judge.h"
#include "grader/leaderboard/server/site.h"
#include "grader/leaderboard/store/closing.h"

namespace okk {
namespace {

constexpr int kDefaultPort = 8684;
// With one slot, a team could hold them all.
constexpr int kFewestSlots = 2;
constexpr int kMostSlotsByDefault = 4;
constexpr int kMostSlots = 256;

ExitStatus RunServe(const Arguments& arguments) {
  const std::string host = arguments.Value("host").value_or("127.0.0.1");
  if (host.empty()) throw UsageError("--host is empty; 0.0.0.0 listens on every address");
  const int port = arguments.Integer("port", 0, 65535).value_or(kDefaultPort);
  const int jobs = ReadJobs(arguments);
  const int slots = arguments.Integer("slots", kFewestSlots, kMostSlots)
                        .value_or(std::clamp(jobs, kFewestSlots, kMostSlotsByDefault));

  Database database = OpenOrCreateChosenBoard(arguments);
  database.CheckIntegrity();
  const Contest contest = arguments.operands().empty() ? StoredContest(database, HiddenCases::kRead)
                                                       : ReadContest(arguments.operands()[0]);
  CheckHostCanJudge();
  {
    const ProgressLine progress("Timing the shipped solutions, once");
    TimeShippedSolutions(database, contest, RequireEdition(database, contest),
                         EffortWithProgress(arguments, progress));
  }

  if (contest.has_hidden_cases && !contest.End() && !ClosedAt(database, std::nullopt)) {
    Tell("A problem has no deadline, so the hidden cases wait for 'grader close'.");
  }

  QueueJudge judge(database.path(), jobs);
  const bool is_loopback = host == "127.0.0.1" || host == "localhost" || host == "::1";
  const HttpServer server(
      host, port,
      ContestSite(database.path(), contest.quotas.upload_bytes, [&judge] { judge.Wake(); },
                  {.jobs = jobs, .may_play = is_loopback}));
  fmt::print("Serving {} at http://{}:{}/\n", Escape(database.path()),
             host.find(':') == host.npos ? host : fmt::format("[{}]", host), server.port());
  std::fflush(stdout);
  judge.WorkForEver(slots);
}

}  // namespace

Command ServeCommand() {
  return {
      .name = "serve",
      .operands = "[CONTEST]",
      .summary = "run a contest's server",
      .description =
          "Serves the live board, and judges what teams send from its form or with 'submit "
          "--server'. CONTEST is a TOML file of problems, hidden cases, scoring, dates and quotas; "
          "the board remembers it. Without one, and until a team has a token, the site is a "
          "playground that needs no sign-in on this machine. Stop the server at any moment: what "
          "it has acknowledged is judged "
          "when it runs again. It speaks plain HTTP, so publish it through a proxy with TLS.",
      .options = {{"host", "ADDRESS", "where to listen (default: 127.0.0.1, this machine only)"},
                  {"port", "N", fmt::format("0 picks a free one (default: {})", kDefaultPort)},
                  {"slots", "N",
                   fmt::format(
                       "how many submissions to judge at once (default: --jobs, but from {} to {})",
                       kFewestSlots, kMostSlotsByDefault)},
                  DatabaseOption(),
                  JobsOption()},
      .run = RunServe,
  };
}

}  // namespace okk
