#include "grader/leaderboard/test_board.h"

#include <fmt/core.h>

#include <atomic>
#include <cstdlib>
#include <filesystem>

#include "base/files.h"
#include "grader/leaderboard/store/runs.h"
#include "grader/leaderboard/store/teams.h"
#include "testcases/problems.h"

namespace okk {
namespace {

struct ScratchFolder {
  ScratchFolder() {
    if (!mkdtemp(path.data())) throw std::runtime_error("cannot make a scratch folder");
  }
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  std::string path = std::filesystem::temp_directory_path() / "okk-board-XXXXXX";
  std::atomic<int> uses = 0;
};

}  // namespace

std::string ScratchPath(std::string_view name) {
  static ScratchFolder folder;
  const std::string own_folder = fmt::format("{}/{}", folder.path, folder.uses++);
  std::filesystem::create_directory(own_folder);
  return fmt::format("{}/{}", own_folder, name);
}

Edition AddMadeUpEdition(Database& database, const std::vector<std::string>& problems,
                         int public_cases, int hidden_cases, const std::string& contest) {
  Edition edition{.fingerprint = "made-up", .rules = "strict", .contest = contest, .adopted = true};
  for (const std::string& name : problems) {
    BoardProblem problem{.name = name, .device = "chip", .fingerprint = "made-up"};
    for (int index = 0; index < public_cases; ++index) {
      problem.cases.push_back({std::to_string(index), fmt::format("{}x2x3", index + 1), false,
                               kMadeUpBound, 4 * kMadeUpBound});
    }
    for (int index = 1; index <= hidden_cases; ++index) {
      problem.cases.push_back(
          {fmt::format("hidden-{}", index), std::string(kMadeUpHiddenShape), true, 977});
    }
    edition.problems.push_back(std::move(problem));
  }
  return AddEdition(database, edition);
}

int64_t AddMadeUpRun(Database& database, const Edition& edition, const MadeUpRun& run) {
  const BoardProblem& problem = edition.problems.at(run.problem);
  std::vector<CaseResult> results;
  for (const Cycles cycles : run.cycles) {
    const BoardCase& each = problem.cases.at(results.size());
    results.push_back({.problem = problem.name,
                       .case_name = each.name,
                       .verdict = cycles == kFails ? Verdict::kWrongAnswer : Verdict::kPass,
                       .message = each.shape,
                       .cycles = cycles,
                       .microseconds = cycles,
                       .warnings = {each.shape},
                       .log = each.shape,
                       .behaviour = static_cast<uint64_t>(cycles)});
  }
  if (results.empty()) results.push_back({.verdict = Verdict::kCompileError, .message = run.file});

  Transaction transaction(database, Transaction::kWrite);
  Submission submission{.team = FindOrAddTeam(database, run.team).id,
                        .name = run.file,
                        .seed = "1",
                        .submitted_at = run.time,
                        .arrival = run.arrival};
  submission.id = AddSubmission(database, submission, {run.file, {{run.file, "int source;"}}});
  const std::span all(results);
  const std::span first = all.first(std::min(all.size(), problem.public_count()));
  RecordRun(database, edition, submission, first);
  if (first.size() < all.size()) {
    RecordHiddenResults(database, problem, submission, all.subspan(first.size()));
  }
  transaction.Commit();
  return submission.id;
}

std::string ThawBoard(std::string_view resource) {
  std::string path = ScratchPath("board.db");
  Database(path).RunScript(ReadFile(ResourcePath(resource)));
  return path;
}

Solution SolutionOf(const std::string& text, const std::string& name) {
  return {name, {name, {{name, text}}}};
}

std::string IdlingStarter(std::string_view problem, int idle_loops) {
  return fmt::format(R"(#include "okk.h"
#define okk_initialize() \
  do {{ okk_initialize(); for (volatile int idle = 0; idle < {}; ++idle) {{}} }} while (0)
{})",
                     idle_loops, FindProblem(problem).StarterKernel());
}

}  // namespace okk
