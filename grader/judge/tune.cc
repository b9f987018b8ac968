#include "grader/judge/tune.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <mutex>

#include "base/parallel.h"
#include "base/tasks.h"
#include "base/usage_error.h"
#include "grader/judge/case_runner.h"
#include "grader/judge/kernel.h"

namespace okk {
namespace {

std::vector<Setting> Combinations(const Solution& solution, const std::vector<Sweep>& sweeps) {
  std::vector<Setting> settings(1);
  for (const Sweep& sweep : sweeps) {
    if (std::ranges::count(sweeps, sweep.macro, &Sweep::macro) > 1) {
      throw UsageError(fmt::format("{} is swept twice", sweep.macro));
    }
    if (std::ranges::none_of(solution.source.files, [&](const auto& file) {
          return file.second.find(sweep.macro) != std::string::npos;
        })) {
      throw UsageError(fmt::format("{} never mentions {}", solution.name, sweep.macro));
    }
    if (settings.size() * sweep.values.size() > kMostSettings) {
      throw UsageError(fmt::format("the sweep has more than {} settings", kMostSettings));
    }
    std::vector<Setting> extended;
    for (const Setting& setting : settings) {
      for (const std::string& value : sweep.values) {
        extended.emplace_back(setting).values.push_back(value);
      }
    }
    settings = std::move(extended);
  }
  return settings;
}

// Lower is better. Of equal settings, one that has been checked must come first.
std::pair<double, int64_t> RankOf(const SettingRuns& setting) {
  const auto ended = [](const Setting& run) { return run.result.cycles.has_value(); };
  if (!setting.passed()) {
    return {std::numeric_limits<double>::infinity(), -std::ranges::count_if(setting.runs, ended)};
  }
  return {setting.MeanCycles(), -std::ranges::count_if(setting.runs, &Setting::checked)};
}

class Tuner {
 public:
  Tuner(const Solution& solution, const std::vector<Sweep>& sweeps, const BuildSetting& build)
      : solution_(solution), sweeps_(sweeps), build_(build) {
    for (Setting& setting : Combinations(solution, sweeps)) {
      settings_.push_back({{std::move(setting)}});
    }
  }

  std::vector<SettingRuns> Run(const GradeOptions& options) {
    Progress progress(options.on_progress, settings_.size());
    for (size_t first = 0; first < settings_.size(); first += kKernelsHeld) {
      TimeBatch(first, std::min(first + kKernelsHeld, settings_.size()), options.jobs, progress);
    }
    for (size_t test_case = 0; test_case < cases_; ++test_case) {
      while (Check(FastestOn(settings_, test_case), test_case) || Check(Leader(), test_case)) {
      }
    }
    // A leader that proved wrong on a later case leaves one that the earlier cases have not seen.
    for (size_t test_case = 0; test_case < cases_;) {
      test_case = Check(Leader(), test_case) ? 0 : test_case + 1;
    }
    std::multimap<std::pair<double, int64_t>, SettingRuns*> by_rank;
    for (SettingRuns& setting : settings_) by_rank.emplace(RankOf(setting), &setting);
    std::vector<SettingRuns> ranked;
    ranked.reserve(settings_.size());
    for (const auto& [rank, setting] : by_rank) ranked.push_back(std::move(*setting));
    return ranked;
  }

 private:
  static constexpr size_t kKernelsHeld = 256;

  // Runs that need data go last, case by case, so that only one case's tensors are held.
  void TimeBatch(size_t first, size_t end, int jobs, Progress& progress) {
    std::vector<Task> tasks;
    std::multimap<size_t, size_t> need_data;  // Settings by case.
    std::map<size_t, size_t> runs_left;
    kernels_.clear();
    for (size_t index = first; index < end; ++index) {
      tasks.push_back({[&, index] {
        const std::vector<size_t> untimed = Time(index);
        if (untimed.empty()) return progress.Step();
        const std::lock_guard lock(mutex_);
        for (const size_t test_case : untimed) need_data.emplace(test_case, index);
        runs_left[index] = untimed.size();
      }});
    }
    RunTasks(std::move(tasks), jobs);
    for (const auto& [test_case, index] : need_data) {
      Check(index, test_case);
      if (--runs_left[index] == 0) progress.Step();
    }
  }

  // Returns the cases that need data.
  std::vector<size_t> Time(size_t index) try {
    std::vector<Setting>& runs = settings_[index].runs;
    const TunedKernel& kernel = KernelOf(index);
    runs.resize(kernel.cases, Setting{runs.front().values});
    std::vector<size_t> untimed;
    for (size_t test_case = 0; test_case < kernel.cases; ++test_case) {
      std::optional<CaseResult> result = kernel.time(test_case);
      if (result) runs[test_case].result = std::move(*result);
      if (!result) untimed.push_back(test_case);
    }
    return untimed;
  } catch (const KernelError& error) {
    settings_[index].runs.front().result = BuildFailure(solution_, error);
    return {};
  }

  // Returns whether there was anything to check.
  bool Check(std::optional<size_t> index, size_t test_case) {
    if (!index || settings_[*index].runs[test_case].checked) return false;
    if (kernels_.size() > kKernelsHeld) kernels_.clear();
    Setting& run = settings_[*index].runs[test_case];
    run.checked = true;
    try {
      run.result = KernelOf(*index).check(test_case);
    } catch (const KernelError& error) {
      run.result = BuildFailure(solution_, error);
    }
    return true;
  }

  const TunedKernel& KernelOf(size_t index) {
    std::unique_lock lock(mutex_);
    if (const auto held = kernels_.find(index); held != kernels_.end()) return held->second;
    lock.unlock();
    TunedKernel kernel = build_(Defines(sweeps_, settings_[index].runs.front()));
    lock.lock();
    cases_ = kernel.cases;
    return kernels_[index] = std::move(kernel);
  }

  std::optional<size_t> Leader() const {
    const auto best = std::ranges::min_element(settings_, {}, RankOf);
    return best->passed() ? std::optional(best - settings_.begin()) : std::nullopt;
  }

  const Solution& solution_;
  const std::vector<Sweep>& sweeps_;
  const BuildSetting& build_;
  std::vector<SettingRuns> settings_;
  std::mutex mutex_;
  std::map<size_t, TunedKernel> kernels_;
  size_t cases_ = 0;
};

// What all the settings of a sweep share.
class SweptCases {
 public:
  SweptCases(const Solution& solution, const GradeOptions& options)
      : solution_(solution), options_(options), builder_(options) {}

  TunedKernel Build(const std::vector<std::string>& defines) {
    const Kernel kernel = builder_.BuildOne(solution_, defines);
    const std::lock_guard lock(mutex_);
    if (problem_ == nullptr) cases_ = ChosenCases(*kernel.problem, options_);
    if (problem_ != nullptr && problem_ != kernel.problem) {
      throw UsageError("the settings solve different problems; choose one with --problem");
    }
    problem_ = kernel.problem;
    return {.cases = cases_.size(),
            .time = [this, kernel](size_t index) { return Time(kernel, index); },
            .check = [this, kernel](size_t index) { return Check(kernel, index); }};
  }

 private:
  std::optional<CaseResult> Time(const Kernel& kernel, size_t index) {
    {
      const std::lock_guard lock(mutex_);
      runner_.reset();  // This run might wait for its memory.
    }
    return CaseRunner(*kernel.problem, cases_[index], kernel.device, options_).Time(kernel);
  }

  CaseResult Check(const Kernel& kernel, size_t index) {
    if (!runner_ || loaded_ != index) {
      runner_.emplace(*kernel.problem, cases_[index], kernel.device, options_);
    }
    loaded_ = index;
    return runner_->Check(kernel);
  }

  const Solution& solution_;
  const GradeOptions& options_;
  KernelBuilder builder_;
  std::mutex mutex_;
  const Problem* problem_ = nullptr;
  std::vector<Case> cases_;
  std::optional<CaseRunner> runner_;
  size_t loaded_ = 0;
};

}  // namespace

bool SettingRuns::passed() const {
  return std::ranges::all_of(
      runs, [](const Setting& run) { return run.result.verdict == Verdict::kPass; });
}

double SettingRuns::MeanCycles() const {
  double log_sum = 0;
  for (const Setting& run : runs) log_sum += std::log(*run.result.cycles);
  return std::exp(log_sum / runs.size());
}

BuildSetting OnChosenCases(const Solution& solution, const GradeOptions& options) {
  return [cases = std::make_shared<SweptCases>(solution, options)](
             const std::vector<std::string>& defines) { return cases->Build(defines); };
}

std::vector<SettingRuns> Tune(const Solution& solution, const std::vector<Sweep>& sweeps,
                              const BuildSetting& build, const GradeOptions& options) {
  const WorkingThread working(options.jobs);
  return Tuner(solution, sweeps, build).Run(options);
}

std::optional<size_t> FastestOn(const std::vector<SettingRuns>& settings, size_t test_case) {
  std::optional<size_t> fastest;
  const auto rank = [&](size_t index) {
    const Setting& run = settings[index].runs[test_case];
    return std::pair(*run.result.cycles, !run.checked);
  };
  for (size_t index = 0; index < settings.size(); ++index) {
    const std::vector<Setting>& runs = settings[index].runs;
    if (test_case >= runs.size() || runs[test_case].result.verdict != Verdict::kPass) continue;
    if (!fastest || rank(index) < rank(*fastest)) fastest = index;
  }
  return fastest;
}

std::vector<std::string> Defines(const std::vector<Sweep>& sweeps, const Setting& setting) {
  std::vector<std::string> defines;
  defines.reserve(sweeps.size());
  for (size_t index = 0; index < sweeps.size(); ++index) {
    defines.push_back(fmt::format("{}={}", sweeps[index].macro, setting.values[index]));
  }
  return defines;
}

}  // namespace okk
