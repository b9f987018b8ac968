// How long the worst submission holds a judge, against the problem's best.c. It first finds the
// endless loop that is slowest for the work that it is charged, and then grades that on every case.
//
//   bazel run //tools/benchmarks:runaway_benchmark

#include <fmt/core.h>

#include <chrono>
#include <map>

#include "base/files.h"
#include "base/tasks.h"
#include "grader/judge/case_runner.h"

namespace okk {
namespace {

constexpr int kJobs = 2;
constexpr int64_t kTrialAllowance = 300'000'000;

template <class Function>
double Seconds(const Function& function) {
  const auto start = std::chrono::steady_clock::now();
  function();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

class Runaways {
 public:
  explicit Runaways(const Problem& problem)
      : problem_(problem),
        on_cube_(problem.devices().front() != "bm1684"),
        solution_{"runaway", ReadSource(ResourcePath("tests/fair_play") /
                                        (on_cube_ ? "cube_runaways.c" : "runaways.c"))} {}

  std::string SlowestLoop() const {
    const Kernel any = Build(on_cube_ ? "flags" : "spin", {});
    std::map<double, std::string> by_rate;
    for (const auto& [loop, entry] : any.program.entries()) {
      const Kernel kernel = Longest(loop, kTrialAllowance);
      Instance instance = Example(kernel);
      RunResult run;
      const double seconds = Seconds([&] {
        run = instance.Run(kernel.program, kernel.entry, {.allowance = kTrialAllowance});
      });
      by_rate[seconds * 1e9 / run.work] = loop;
    }
    for (const auto& [rate, loop] : by_rate)
      fmt::print("  {:24} {:.2f} ns for a unit of work\n", loop, rate);
    return by_rate.rbegin()->second;
  }

  // Compiling counts once, as for a submission.
  double SecondsToGrade(const std::string& loop) const {
    const GradeOptions options;
    std::vector<Task> tasks;
    for (const Case& each : problem_.Cases()) {
      const Kernel kernel =
          Longest(loop, problem_.Allowance(each.shape, problem_.InputSets(each.shape).size()));
      tasks.push_back({[=, this, &options] {
                         CaseRunner(problem_, each, kernel.device, options).Check(kernel);
                       },
                       CaseRunner::MemoryNeed(problem_, each)});
    }
    return Seconds([&] {
      Build(loop, {});
      RunTasks(tasks, kJobs);
    });
  }

 private:
  Kernel Build(const std::string& loop, const std::vector<std::string>& defines) const {
    const GradeOptions options{.entry = loop, .problem = problem_.name()};
    return KernelBuilder(options).BuildOne(solution_, defines);
  }

  Instance Example(const Kernel& kernel) const {
    return {problem_, problem_.ParseShape(problem_.ExampleShape()).shape, kernel.device->Open()};
  }

  // The cube chip runs a loop only if it ends, so there it takes as many turns as are allowed.
  Kernel Longest(const std::string& loop, int64_t allowance) const {
    if (!on_cube_) return Build(loop, {});
    const auto taking = [&](int64_t turns) {
      return Build(loop, {fmt::format("TURNS={}", turns)});
    };
    const auto work_of = [&](const Kernel& kernel) {
      return Example(kernel).Run(kernel.program, kernel.entry, {.timing_only = true}).work;
    };
    const double first = work_of(taking(10));
    const double each = (work_of(taking(20)) - first) / 10;
    return taking(static_cast<int64_t>((allowance - first) / each * 0.98));
  }

  const Problem& problem_;
  bool on_cube_;
  Solution solution_;
};

void CompareWithBest() {
  std::map<std::string, std::string> slowest;  // By device.
  for (const Problem* problem : CompiledProblems()) {
    const std::filesystem::path path = ResourcePath("solutions") / problem->name() / "best.c";
    if (!std::filesystem::exists(path)) continue;
    const Runaways runaways(*problem);
    std::string& loop = slowest[problem->devices().front()];
    if (loop.empty()) loop = runaways.SlowestLoop();
    const Solution best{"best.c", ReadSource(path)};
    std::array<double, 3> times;
    for (double& time : times) time = Seconds([&] { Grade({best}, {.jobs = kJobs}); });
    std::ranges::sort(times);
    const double worst = runaways.SecondsToGrade(loop);
    fmt::print("{}: best.c {:.2f} s, {} {:.2f} s, {:.1f} times as long\n", problem->name(),
               times[1], loop, worst, worst / times[1]);
  }
}

}  // namespace
}  // namespace okk

int main() { okk::CompareWithBest(); }
