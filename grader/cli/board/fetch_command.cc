#include <fmt/core.h>

#include <filesystem>

#include "base/files.h"
#include "grader/cli/board/board_options.h"
#include "grader/cli/board/commands.h"
#include "grader/cli/help.h"

namespace okk {
namespace {

namespace fs = std::filesystem;

// A team may have worked in the starter, and an author may have a problem of that name here.
void SetAside(const fs::path& file) {
  fs::path kept = file.string() + ".old";
  for (int number = 2; fs::exists(fs::symlink_status(kept)); ++number)
    kept = fmt::format("{}.old{}", file.string(), number);
  fs::rename(file, kept);
  fmt::print("  {} differed, and is now {}\n", Escape(file.string()),
             Escape(kept.filename().string()));
}

void SaveProblem(ProblemFolder folder, const fs::path& place) {
  fmt::print("{}\n", Escape(place.string()));
  if (fs::exists(place / kStarterFile)) folder.files.erase(std::string(kStarterFile));
  for (const std::string_view name : kProblemFiles) {
    const fs::path file = place / name;
    if (name == kStarterFile || !fs::exists(file)) continue;
    if (!folder.Has(name) || ReadFile(file) != folder.Text(name)) SetAside(file);
  }
  WriteProblemFolder(folder, place);
}

ExitStatus RunFetch(const Arguments& arguments) {
  if (!arguments.Has("server")) throw UsageError("name the contest with --server URL");
  const Handout handout = ChosenServer(arguments)->FetchProblems();
  if (handout.folders.empty()) throw UsageError("none of the contest's problems has started");
  const fs::path into = arguments.operands().empty() ? "" : arguments.operands()[0];
  for (const ProblemFolder& folder : handout.folders) SaveProblem(folder, into / folder.name);
  const fs::path starter = into / handout.folders[0].name / kStarterFile;
  fmt::print(
      "A kernel that lies in a problem's folder is graded on that problem, as in:\n  {} grade "
      "{}{}\n",
      Invocation(), Escape(ShellWord(starter.string())),
      handout.rules == Rules::kStrict ? "" : fmt::format(" --rules {}", RulesName(handout.rules)));
  return ExitStatus::kSuccess;
}

}  // namespace

Command FetchCommand() {
  return {
      .name = "fetch",
      .operands = "[DIR]",
      .summary = "download a contest's problems",
      .description =
          "Writes a folder for each of the contest's problems that has started, with its public "
          "cases, into DIR or the current folder. It leaves a starter.c that exists alone, and "
          "renames any other file that it would change.",
      .options = {{"server", "URL", "the contest's server"}, TokenOption()},
      .run = RunFetch,
  };
}

}  // namespace okk
