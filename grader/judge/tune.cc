#include "grader/judge/tune.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <mutex>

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

std::vector<Setting> Ranked(std::vector<Setting> settings) {
  std::multimap<Cycles, Setting*> by_cycles;
  for (Setting& setting : settings) {
    const bool passed = setting.result.verdict == Verdict::kPass;
    by_cycles.emplace(passed ? *setting.result.cycles : std::numeric_limits<Cycles>::max(),
                      &setting);
  }
  std::vector<Setting> ranked;
  ranked.reserve(settings.size());
  for (const auto& [cycles, setting] : by_cycles) ranked.push_back(std::move(*setting));
  return ranked;
}

class Tuner {
 public:
  Tuner(const Solution& solution, const std::vector<Sweep>& sweeps, const GradeOptions& options)
      : solution_(solution), sweeps_(sweeps), options_(options), builder_(options) {}

  void Measure(Setting& setting, bool in_full) {
    try {
      const Kernel kernel = builder_.BuildOne(solution_, Defines(sweeps_, setting));
      CaseRunner& runner = RunnerFor(*kernel.problem);
      std::optional<CaseResult> result = in_full ? std::nullopt : runner.Time(kernel);
      setting.checked = !result;
      if (!result) {
        const std::lock_guard lock(data_mutex_);  // All settings share one copy of the tensors.
        result = runner.Check(kernel);
      }
      setting.result = std::move(*result);
    } catch (const KernelError& error) {
      setting.result = BuildFailure(solution_, error);
    }
  }

 private:
  CaseRunner& RunnerFor(const Problem& problem) {
    const std::lock_guard lock(runners_mutex_);
    if (!runners_.contains(&problem)) {
      runners_.try_emplace(&problem, problem, ChosenCases(problem, options_).at(0),
                           builder_.DeviceFor(problem), options_);
    }
    return runners_.at(&problem);
  }

  const Solution& solution_;
  const std::vector<Sweep>& sweeps_;
  const GradeOptions& options_;
  KernelBuilder builder_;
  std::mutex runners_mutex_;
  std::mutex data_mutex_;
  std::map<const Problem*, CaseRunner> runners_;
};

}  // namespace

std::vector<Setting> Tune(const Solution& solution, const std::vector<Sweep>& sweeps,
                          const GradeOptions& options) {
  std::vector<Setting> settings = Combinations(solution, sweeps);
  Tuner tuner(solution, sweeps, options);
  Progress progress(options.on_progress, settings.size());
  std::vector<Task> tasks;
  tasks.reserve(settings.size());
  for (Setting& setting : settings) {
    tasks.push_back({[&] {
      tuner.Measure(setting, /*in_full=*/false);
      progress.Step();
    }});
  }
  RunTasks(std::move(tasks), options.jobs);

  settings = Ranked(std::move(settings));
  for (Setting& setting : settings) {
    if (setting.result.verdict != Verdict::kPass) break;
    if (!setting.checked) tuner.Measure(setting, /*in_full=*/true);
    if (setting.result.verdict == Verdict::kPass) break;
  }
  return Ranked(std::move(settings));
}

std::vector<std::string> Defines(const std::vector<Sweep>& sweeps, const Setting& setting) {
  std::vector<std::string> defines;
  for (size_t index = 0; index < sweeps.size(); ++index) {
    defines.push_back(fmt::format("{}={}", sweeps[index].macro, setting.values[index]));
  }
  return defines;
}

}  // namespace okk
