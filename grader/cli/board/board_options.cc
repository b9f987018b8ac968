#include "grader/cli/board/board_options.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "grader/cli/grading_options.h"
#include "grader/leaderboard/close.h"
#include "grader/leaderboard/store/schema.h"

namespace okk {
namespace {

std::string EnvironmentValue(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

std::string DefaultBoardPath() {
  // The XDG specification has relative paths ignored.
  std::filesystem::path folder = EnvironmentValue("XDG_DATA_HOME");
  if (!folder.is_absolute())
    folder = std::filesystem::path(EnvironmentValue("HOME")) / ".local/share";
  if (!folder.is_absolute()) throw UsageError("HOME is not set; name a database with --db");
  return folder / "okk-grader/board.db";
}

}  // namespace

Option DatabaseOption() {
  return {
      "db", "FILE",
      "the board's database (default: okk-grader/board.db in $XDG_DATA_HOME or ~/.local/share)"};
}

Database OpenChosenBoard(const Arguments& arguments) {
  const std::string path = arguments.Has("db") ? *arguments.Value("db") : DefaultBoardPath();
  if (std::error_code error; !std::filesystem::exists(path, error) && !error) {
    throw UsageError(fmt::format(
        "there is no board at {}; name one with --db, or start one with 'submit' or 'serve'",
        path));
  }
  return OpenBoard(path);
}

Database OpenOrCreateChosenBoard(const Arguments& arguments) {
  if (arguments.Has("db")) return OpenBoard(*arguments.Value("db"));
  const std::filesystem::path path = DefaultBoardPath();
  std::error_code error;
  std::filesystem::create_directories(path.parent_path(), error);
  if (error) {
    throw UsageError(
        fmt::format("cannot create {}: {}", path.parent_path().string(), error.message()));
  }
  return OpenBoard(path);
}

Option ReasonOption() { return {"reason", "TEXT", "why, for the log"}; }

std::string ReadReason(const Arguments& arguments, bool is_needed) {
  std::string reason = arguments.Value("reason").value_or("");
  if (is_needed && reason.find_first_not_of(' ') == reason.npos)
    throw UsageError("say why with --reason");
  return reason;
}

void CompleteRanking(Database& database, const Arguments& arguments) {
  const std::optional<Edition> edition = CurrentEdition(database);
  if (!edition || !edition->HasHiddenCases()) return;
  const ProgressLine progress("Judging hidden cases");
  try {
    FinishIfDue(database, EffortWithProgress(arguments, progress));
  } catch (const UsageError& error) {
    Tell(
        fmt::format("That is done, but hidden cases wait to be judged: {}.", Escape(error.what())));
  }
}

Option ServerOption() { return {"server", "URL", "a contest's server, in place of a database"}; }

Option TokenOption() {
  return {"token", "TOKEN", "your team's token for the server (default: $OKK_TOKEN)"};
}

std::optional<ContestClient> ChosenServer(const Arguments& arguments) {
  arguments.AllowOneOf({"db", "server"});
  if (!arguments.Has("server")) {
    if (arguments.Has("token")) throw UsageError("--token needs --server");
    return std::nullopt;
  }
  return ContestClient(*arguments.Value("server"),
                       arguments.Value("token").value_or(EnvironmentValue("OKK_TOKEN")));
}

Effort EffortWithProgress(const Arguments& arguments, const ProgressLine& progress) {
  return {ReadJobs(arguments), [&progress](int done, int total) { progress.Show(done, total); }};
}

void PrintOrExplain(std::string_view text, std::string_view consequence) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) {
    return;
  }
  throw UsageError(
      fmt::format("cannot write the output ({}); {}", std::strerror(errno), consequence));
}

}  // namespace okk
