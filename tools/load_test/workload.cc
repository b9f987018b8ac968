#include "tools/load_test/workload.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "base/files.h"
#include "base/tasks.h"
#include "grader/leaderboard/test_board.h"
#include "tests/run_grader.h"

namespace okk {
namespace {

constexpr int kRunawayUpload = 12;
constexpr int kGradeRunsOfCore = 12;

size_t KindIndex(int upload) {
  if (upload % 100 == kRunawayUpload) return 3;
  return upload % 10 == 3 ? 2 : upload % 2;
}

std::string SavedSolution(const Solution& solution) {
  const std::filesystem::path main = ScratchPath(solution.source.main);
  for (const auto& [name, bytes] : solution.source.files)
    WriteFile(main.parent_path() / name, bytes);
  return main;
}

}  // namespace

double SecondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

Workload::Workload() {
  for (const char* problem : {"softmax", "depthwise", "matmul"}) {
    const std::vector<Solution> shipped = ShippedSolutions(FindProblem(problem));
    kinds_.push_back({problem, *std::ranges::find(shipped, "best.c", &Solution::name)});
  }
  kinds_.push_back({"runaway", SolutionOf(R"(#include "okk.h"
void depthwise_contest(const void* args) { for (;;) { okk_initialize(); okk_poll(); } }
OKKERNEL_FUNC_REGISTER(depthwise_contest);
)"),
                    false});
}

const Workload::Kind& Workload::KindOf(int upload) const { return kinds_[KindIndex(upload)]; }

Solution Workload::SolutionFor(int upload) const {
  Solution solution = KindOf(upload).solution;
  solution.source.files[solution.source.main] += fmt::format("int upload_{};\n", upload);
  return solution;
}

void Workload::MeasureGrade(int cores) {
  std::mutex adding;
  std::vector<Task> tasks;
  for (int upload = 0; upload < std::max(kGradeRunsOfCore * cores, kRunawayUpload + 1); ++upload) {
    tasks.push_back({[&, upload] {
      const GraderRun run =
          RunGrader({"grade", SavedSolution(SolutionFor(upload)), "--jobs", std::to_string(cores)});
      const std::lock_guard lock(adding);
      Kind& kind = kinds_[KindIndex(upload)];
      if (run.status != (kind.passes ? 0 : 1)) throw std::runtime_error(run.out + run.err);
      kind.grade_cpu_seconds += run.cpu_seconds;
      ++kind.runs;
      grade_cpu_seconds_ += run.cpu_seconds;
    }});
  }
  const Clock::time_point start = Clock::now();
  RunTasks(std::move(tasks), cores);
  grade_wall_seconds_ += SecondsSince(start);
}

}  // namespace okk
