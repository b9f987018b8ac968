// Times the board of 1,000 teams with 1,000 and with 50,000 submissions: opening the database,
// ranking and rendering, in CPU time. Fails if a ratio is over 3.

#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <random>

#include "grader/leaderboard/store/schema.h"
#include "grader/leaderboard/test_board.h"
#include "grader/leaderboard/views/answer.h"

namespace okk {
namespace {

constexpr int kBenchmarkTeams = 1000;
constexpr int kBenchmarkCases = 15;
constexpr int kRepeats = 15;
constexpr double kMostRatio = 3;

std::string MakeHistory(const std::vector<std::string>& problems, int submissions) {
  Database database = OpenBoard(ScratchPath("board.db"));
  Transaction batch(database, Transaction::kWrite);
  const Edition edition = AddMadeUpEdition(database, problems, kBenchmarkCases);
  std::mt19937 random(1);
  for (int index = 0; index < submissions; ++index) {
    MadeUpRun run{fmt::format("team {}", index % kBenchmarkTeams), {}, random() % problems.size()};
    while (run.cycles.size() < kBenchmarkCases) run.cycles.push_back(1000 + random() % 1'000'000);
    AddMadeUpRun(database, edition, run);
  }
  batch.Commit();
  return database.path();
}

double BoardMilliseconds(const std::string& path, std::string_view format) {
  const std::clock_t start = std::clock();
  Database database = OpenBoard(path);
  RenderFindings(Investigate(database, {}, {}), format);
  return 1000.0 * (std::clock() - start) / CLOCKS_PER_SEC;
}

// With several problems, a longer history also fills more of the board: a team's first submission
// covers only one of them.
bool ScalesWell(const std::vector<std::string>& problems) {
  const std::string few = MakeHistory(problems, 1'000);
  const std::string many = MakeHistory(problems, 50'000);
  bool holds = true;
  for (const char* format : {"text", "html", "json", "csv"}) {
    double with_few = 1e9;
    double with_many = 1e9;
    for (int repeat = 0; repeat < kRepeats; ++repeat) {
      with_few = std::min(with_few, BoardMilliseconds(few, format));
      with_many = std::min(with_many, BoardMilliseconds(many, format));
    }
    fmt::print("{:>8}  {:<6}  {:>7.1f} ms  {:>7.1f} ms  {:>5.2f}\n", problems.size(), format,
               with_few, with_many, with_many / with_few);
    holds &= with_many <= kMostRatio * with_few;
  }
  return holds;
}

}  // namespace
}  // namespace okk

int main() {
  fmt::print("problems  format       1,000      50,000  ratio\n");
  const bool with_one = okk::ScalesWell({"matmul"});
  const bool with_three = okk::ScalesWell({"matmul", "conv2d", "softmax"});
  return with_one && with_three ? 0 : 1;
}
