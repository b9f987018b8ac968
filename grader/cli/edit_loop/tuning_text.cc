#include "grader/cli/edit_loop/tuning_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "grader/profile/summary.h"
#include "grader/report/diagnostics.h"
#include "grader/report/results_table.h"

namespace okk {
namespace {

constexpr size_t kShownSettings = 20;

Table::Column NumberColumn(std::string heading) {
  return {std::move(heading), Table::Align::kRight};
}

class TuningReport {
 public:
  TuningReport(const std::vector<Sweep>& sweeps, const std::vector<SettingRuns>& settings,
               bool has_answers)
      : sweeps_(sweeps), settings_(settings), best_(settings.front()), has_answers_(has_answers) {
    for (const SettingRuns& setting : settings) {
      if (setting.runs.size() > widest_->runs.size()) widest_ = &setting;
    }
  }

  std::string Text() const {
    Document document;
    if (best_.passed()) document.sections.push_back(Ranking());
    if (cases() > 1) document.sections.push_back(FastestOnEachCase());
    const std::string tables = DocumentText(document, ColourFor(stdout));
    return fmt::format("{}{}{}{}", SampleFailures(), tables, tables.empty() ? "" : "\n",
                       Conclusion());
  }

 private:
  size_t cases() const { return widest_->runs.size(); }

  // The best failure of each verdict. A sweep's failures mostly differ only in their numbers.
  std::string SampleFailures() const {
    std::vector<CaseResult> samples;
    for (const SettingRuns& setting : settings_) {
      for (const Setting& run : setting.runs) {
        if (std::ranges::count(samples, run.result.verdict, &CaseResult::verdict) > 0) continue;
        samples.push_back(run.result);
        samples.back().solution += fmt::format(" with {}", fmt::join(Defines(sweeps_, run), " "));
      }
    }
    return FailuresText(samples);
  }

  std::vector<Table::Column> AroundMacros(Table::Column first,
                                          const std::vector<Table::Column>& last) const {
    std::vector<Table::Column> columns = {std::move(first)};
    for (const Sweep& sweep : sweeps_) columns.push_back(NumberColumn(sweep.macro));
    columns.insert(columns.end(), last.begin(), last.end());
    return columns;
  }

  static std::vector<Cell> RowOf(std::string first, const Setting& run) {
    std::vector<Cell> cells = {{std::move(first)}};
    for (const std::string& value : run.values) cells.push_back({value});
    return cells;
  }

  Cell VerdictCell(const SettingRuns& setting) const {
    for (const Setting& run : setting.runs) {
      if (run.result.verdict == Verdict::kPass) continue;
      return {std::string(VerdictName(run.result.verdict)), Style::kBad};
    }
    if (!std::ranges::all_of(setting.runs, &Setting::checked)) return {"timed only", Style::kDim};
    return {has_answers_ ? "pass" : "ran cleanly", Style::kGood};
  }

  DocumentSection Ranking() const {
    const CaseResult& first = best_.runs.front().result;
    DocumentSection section = {
        .heading =
            cases() == 1
                ? fmt::format("{}, simulated cycles", ResultTitle(first))
                : fmt::format("{}: {} on the {}, simulated cycles, geometric mean of {} cases",
                              first.solution, first.problem, first.device, cases()),
        .columns = AroundMacros(NumberColumn("rank"), {NumberColumn("cycles"),
                                                       NumberColumn("/ best"),
                                                       NumberColumn("/ bound"),
                                                       {"verdict"}})};
    double log_bound = 0;
    for (const Setting& run : best_.runs) log_bound += std::log(run.result.lower_bound_cycles);
    for (size_t index = 0; index < std::min(settings_.size(), kShownSettings); ++index) {
      const SettingRuns& setting = settings_[index];
      std::vector<Cell> cells =
          RowOf(setting.passed() ? std::to_string(index + 1) : "", setting.runs.front());
      if (setting.passed()) {
        const double cycles = setting.MeanCycles();
        cells.insert(cells.end(), {{Grouped(std::llround(cycles))},
                                   {RatioText(cycles / best_.MeanCycles())},
                                   {RatioText(cycles / std::exp(log_bound / cases()))}});
      }
      cells.resize(section.columns.size() - 1);
      cells.push_back(VerdictCell(setting));
      section.rows.push_back(std::move(cells));
    }
    return section;
  }

  DocumentSection FastestOnEachCase() const {
    DocumentSection section = {
        .heading = "The fastest on each case, checked in full",
        .columns = AroundMacros(NumberColumn("case"),
                                {NumberColumn("cycles"), NumberColumn("rank 1 / this")})};
    for (size_t test_case = 0; test_case < cases(); ++test_case) {
      const std::string& name = widest_->runs[test_case].result.case_name;
      const std::optional<size_t> fastest = FastestOn(settings_, test_case);
      if (!fastest) {
        section.rows.push_back({{name}, {"none", Style::kBad}});
        continue;
      }
      const Setting& run = settings_[*fastest].runs[test_case];
      std::vector<Cell>& cells = section.rows.emplace_back(RowOf(name, run));
      cells.push_back({Grouped(*run.result.cycles)});
      if (!best_.passed()) continue;
      cells.push_back({RatioText(1.0 * *best_.runs[test_case].result.cycles / *run.result.cycles)});
    }
    return section;
  }

  bool BehavesAsBest(const SettingRuns& setting) const {
    return std::ranges::equal(setting.runs, best_.runs,
                              [](const Setting& one, const Setting& other) {
                                return one.result.cycles == other.result.cycles &&
                                       one.result.behaviour == other.result.behaviour;
                              });
  }

  std::string Conclusion() const {
    if (!best_.passed())
      return cases() > 1 ? "No setting passed every case.\n" : "No setting passed.\n";
    std::string text = fmt::format(
        "{} of {} settings failed.{}\n",
        settings_.size() - std::ranges::count_if(settings_, &SettingRuns::passed), settings_.size(),
        settings_.size() > kShownSettings ? " --json lists all." : "");
    if (settings_.size() > 1 && std::ranges::all_of(settings_, [&](const auto& setting) {
          return BehavesAsBest(setting);
        })) {
      text += Wrap(
          "Every setting behaved alike. If the file defines a macro itself, put that definition "
          "under #ifndef.");
    }
    if (!has_answers_)
      text += "No answer was checked, so the best may be wrong. --expect checks it.\n";
    return text +
           Escape(fmt::format("Best{}: --define {}", has_answers_ ? ", checked in full" : "",
                              fmt::join(Defines(sweeps_, best_.runs.front()), " --define "))) +
           "\n";
  }

  const std::vector<Sweep>& sweeps_;
  const std::vector<SettingRuns>& settings_;
  const SettingRuns& best_;
  const SettingRuns* widest_ = &best_;  // One that compiled, if any did.
  bool has_answers_;
};

}  // namespace

std::string TuningText(const std::vector<Sweep>& sweeps, const std::vector<SettingRuns>& settings,
                       bool has_answers) {
  return TuningReport(sweeps, settings, has_answers).Text();
}

}  // namespace okk
