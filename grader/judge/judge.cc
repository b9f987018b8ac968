#include "grader/judge/judge.h"

#include <algorithm>
#include <atomic>
#include <deque>
#include <memory>
#include <ranges>

#include "base/files.h"
#include "base/pages.h"
#include "base/tasks.h"
#include "base/usage_error.h"
#include "device_model/control_cpu/emulator_ahead.h"
#include "grader/judge/case_runner.h"
#include "grader/judge/kernel.h"

namespace okk {
namespace {

constexpr int64_t kHoldsMemory = INT64_MAX / 2;

// One case, with every kernel of its problem and the place for that kernel's result.
struct CaseWork {
  std::unique_ptr<CaseRunner> runner;
  int64_t priority = 0;  // The memory that it needs, and kHoldsMemory once it is prepared.
  std::vector<std::pair<const Kernel*, CaseResult*>> runs;
};

struct BuiltSolution {
  std::vector<Kernel> kernels;
  std::deque<CaseResult> results;  // A deque never moves its elements.
};

class Grading {
 public:
  Grading(const std::vector<Solution>& solutions, const GradeOptions& options)
      : solutions_(solutions), options_(options), builder_(options), built_(solutions.size()) {}

  std::vector<std::vector<CaseResult>> Run() {
    const EmulatorAhead for_first_run;
    BuildKernels();
    PlanRuns();
    RunCases();
    std::vector<std::vector<CaseResult>> each;
    each.reserve(built_.size());
    for (BuiltSolution& built : built_) {
      each.emplace_back(std::move_iterator(built.results.begin()),
                        std::move_iterator(built.results.end()));
    }
    return each;
  }

 private:
  std::vector<CaseWork>& WorkFor(const Problem& problem) {
    if (!work_.contains(problem.name())) {
      std::vector<CaseWork> cases;
      for (const Case& test_case : ChosenCases(problem, options_)) {
        cases.push_back({std::make_unique<CaseRunner>(problem, test_case,
                                                      builder_.DeviceFor(problem), options_),
                         CaseRunner::MemoryNeed(problem, test_case)});
      }
      work_[problem.name()] = std::move(cases);
    }
    return work_[problem.name()];
  }

  // A single file leaves the other jobs idle while it compiles, so one of them prepares the cases
  // that would run first. A wrong guess of the problem costs only that work.
  void PrepareWhileCompiling(const Problem& problem) {
    try {
      std::multimap<int64_t, CaseWork*, std::greater<>> largest_first;
      for (CaseWork& work : WorkFor(problem)) largest_first.emplace(work.priority, &work);
      for (CaseWork* work : largest_first | std::views::values) {
        // A case that holds memory starts before any that might wait for it.
        work->priority += kHoldsMemory;
        if (!work->runner->Prepare()) {
          work->priority -= kHoldsMemory;
          return;
        }
        if (compiled_) return;
      }
    } catch (const std::exception&) {
      return;  // It comes up again if the guess was right.
    }
  }

  void BuildKernels() {
    std::vector<Task> tasks;
    tasks.reserve(solutions_.size() + 1);
    for (size_t index = 0; index < solutions_.size(); ++index) {
      tasks.push_back({[this, index] {
        try {
          built_[index].kernels = builder_.Build(solutions_[index]);
        } catch (const KernelError& error) {
          built_[index].results = {BuildFailure(solutions_[index], error)};
        }
        compiled_ = true;
      }});
    }
    if (solutions_.size() == 1 && options_.jobs > 1 && !options_.timing_only) {
      if (const Problem* likely = builder_.GuessProblem(solutions_.front())) {
        tasks.push_back({[this, likely] { PrepareWhileCompiling(*likely); }});
      }
    }
    RunTasks(std::move(tasks), options_.jobs);
  }

  void PlanRuns() {
    for (BuiltSolution& built : built_) {
      for (const Kernel& kernel : built.kernels) {
        for (CaseWork& work : WorkFor(*kernel.problem)) {
          work.runs.emplace_back(&kernel, &built.results.emplace_back());
          ++runs_;
        }
      }
    }
  }

  void RunCase(CaseWork& work, Progress& progress) const {
    const std::unique_ptr<CaseRunner> runner = std::move(work.runner);  // Frees its tensors.
    std::vector<const Kernel*> unchecked;
    std::vector<CaseResult*> places;
    for (const auto& [kernel, result] : work.runs) {
      if (const auto timed = options_.timing_only ? runner->Time(*kernel) : std::nullopt) {
        *result = *timed;
        progress.Step();
      } else {
        unchecked.push_back(kernel);
        places.push_back(result);
      }
    }
    std::vector<CaseResult> checked = runner->Check(unchecked, [&] { progress.Step(); });
    for (size_t index = 0; index < checked.size(); ++index)
      *places[index] = std::move(checked[index]);
  }

  void RunCases() {
    Progress progress(options_.on_progress, runs_);
    std::vector<Task> tasks;
    for (auto& problem : work_) {
      // What a wrong guess prepared gives its memory back.
      std::erase_if(problem.second, [](const CaseWork& work) { return work.runs.empty(); });
      for (CaseWork& work : problem.second) {
        tasks.push_back({[this, &work, &progress] { RunCase(work, progress); }, work.priority});
      }
    }
    RunTasks(std::move(tasks), options_.jobs);
  }

  const std::vector<Solution>& solutions_;
  const GradeOptions& options_;
  KernelBuilder builder_;
  std::vector<BuiltSolution> built_;
  std::atomic<bool> compiled_ = false;
  std::map<std::string, std::vector<CaseWork>> work_;  // By problem.
  int runs_ = 0;
};

}  // namespace

std::vector<std::vector<CaseResult>> GradeEach(const std::vector<Solution>& solutions,
                                               const GradeOptions& options) {
  // However this ends, a server may then idle for hours.
  const struct Releaser {
    ~Releaser() { ReleaseSparePages(); }
  } releaser;
  return Grading(solutions, options).Run();
}

std::vector<CaseResult> Grade(const std::vector<Solution>& solutions, const GradeOptions& options) {
  std::vector<CaseResult> all;
  for (std::vector<CaseResult>& results : GradeEach(solutions, options)) {
    std::ranges::move(results, std::back_inserter(all));
  }
  return all;
}

std::vector<Solution> ShippedSolutions(const Problem& problem) {
  std::map<std::string, std::filesystem::path> paths;
  const ProblemFolder& files = problem.folder();
  const bool is_compiled = !files.Has(kReferenceFile);
  const std::filesystem::path folder =
      is_compiled ? ResourcePath("solutions") / problem.name() : files.origin / "solutions";
  if ((is_compiled || !files.origin.empty()) && std::filesystem::is_directory(folder)) {
    for (const std::filesystem::path& path : std::filesystem::directory_iterator(folder)) {
      if (path.extension() == ".c") paths[path.filename()] = path;
    }
  }
  std::vector<Solution> solutions;
  solutions.reserve(paths.size());
  for (const auto& [name, path] : paths) solutions.push_back({name, ReadSource(path)});
  return solutions;
}

}  // namespace okk
