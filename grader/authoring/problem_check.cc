#include "grader/authoring/problem_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/usage_error.h"
#include "grader/authoring/answers.h"
#include "grader/authoring/planted_faults.h"
#include "grader/judge/kernel.h"

namespace okk {
namespace {

using enum CheckFinding::Level;

// The experiments hold each output several times over, as doubles.
constexpr int64_t kLargestExperiment = 2 * kGiB;
// Of an output's typical size. A smaller error is rounding, and a larger one a wrong kernel.
constexpr double kRoundingError = 1e-4;
constexpr double kHalfRoundingError = 1e-2;
constexpr double kRiskyShare = 0.7;

// The worst that one kernel does to one output, over all cases.
struct Margin {
  double share = 0;
  bool is_rounding = true;
  bool is_float = false;
};

class ProblemChecker {
 public:
  ProblemChecker(const Problem& problem, const Seed& seed, int jobs,
                 const std::function<void(const CheckFinding&)>& report)
      : problem_(problem),
        options_{.seed = seed, .jobs = jobs, .problems = {&problem}},
        builder_(options_),
        report_(report) {}

  void Run() {
    const Case example = problem_.ParseShape(problem_.ExampleShape());
    const std::vector<Case> cases = problem_.Cases();
    CheckRepeatable(example.shape);
    Say(kGood, "the files agree: {} cases, and a reference that fits the tensors", cases.size());
    if (problem_.folder().Text(kStatementFile).find_first_not_of(" \t\n") == std::string::npos)
      Say(kError, "{} is empty", problem_.folder().PathOf(kStatementFile));

    const std::string starter(kStarterFile);
    CheckKernel({starter, {starter, {{starter, problem_.StarterKernel()}}}}, {example},
                "the example");
    const std::vector<Solution> solutions = ShippedSolutions(problem_);
    if (solutions.empty())
      Say(kWarning, "solutions/ has no kernel, so nothing shows that the cases can be passed");
    for (const Solution& solution : solutions) CheckKernel(solution, cases, "every case");
    CheckFaults(cases);
  }

 private:
  template <class... Values>
  void Say(CheckFinding::Level level, fmt::format_string<Values...> text,
           Values&&... values) const {
    report_({level, fmt::format(text, std::forward<Values>(values)...)});
  }

  template <class Visit>
  void ForEachSet(const Shape& shape, Visit visit) {
    if (problem_.HostBytes(shape) > kLargestExperiment) return;
    Instance instance(problem_, shape, builder_.DeviceFor(problem_)->Open());
    for (size_t set = 0, sets = problem_.InputSets(shape).size(); set < sets; ++set) {
      instance.Fill(options_.seed, Rules::kStrict, set);
      visit(instance);
    }
  }

  void CheckRepeatable(const Shape& shape) {
    std::array<std::vector<std::vector<double>>, 2> runs;
    for (auto& run : runs) {
      ForEachSet(shape, [&](const Instance& instance) {
        for (RightAnswer& answer : RightAnswers(instance)) run.push_back(std::move(answer.values));
      });
    }
    if (runs[0] == runs[1]) return;
    throw UsageError(fmt::format(
        "{}: two runs with one seed differ. Take randomness from the drawn inputs, not from NumPy",
        problem_.folder().PathOf(kReferenceFile)));
  }

  void CheckKernel(const Solution& solution, const std::vector<Case>& cases,
                   std::string_view which) {
    GradeOptions options = options_;
    options.cases = [&](const Problem& /*problem*/) { return cases; };
    const std::vector<CaseResult> results = Grade({solution}, options);
    const auto failed = std::ranges::find_if(
        results, [](const CaseResult& result) { return result.verdict != Verdict::kPass; });
    if (failed == results.end()) {
      Say(kGood, "{} passes {}, at {:.2f}x the lower bound", solution.name, which,
          OverBound(solution, results));
    } else {
      Say(kError, "{} gets {}{}: {}", solution.name, VerdictName(failed->verdict),
          failed->case_name.empty() ? "" : " on case " + failed->case_name, failed->message);
    }
    if (failed == results.end() || failed->verdict == Verdict::kWrongAnswer)
      CheckMargins(solution, cases);
  }

  // The geometric mean.
  double OverBound(const Solution& solution, const std::vector<CaseResult>& results) const {
    double logarithms = 0;
    for (const CaseResult& result : results) {
      logarithms += std::log(1.0 * *result.cycles / result.lower_bound_cycles);
      if (*result.cycles >= result.lower_bound_cycles) continue;
      Say(kWarning,
          "{} beats the lower bound on case {}. In work, count only what every kernel must do",
          solution.name, result.case_name);
    }
    return std::exp(logarithms / results.size());
  }

  void CheckMargins(const Solution& solution, const std::vector<Case>& cases) {
    const Kernel kernel = builder_.BuildOne(solution);
    std::map<std::string, Margin> margins;
    for (const Case& each : cases) {
      ForEachSet(each.shape, [&](Instance& instance) {
        const RunOptions run{.allowance = problem_.Allowance(each.shape, 1)};
        if (instance.Run(kernel.program, kernel.entry, run).verdict != Verdict::kPass) return;
        for (const RightAnswer& answer : RightAnswers(instance)) {
          const TensorSpec& spec = instance.tensors()[answer.tensor];
          const std::vector<double> output = ValuesIn(instance.View(answer.tensor));
          Margin& margin = margins[spec.name];
          const bool is_half = spec.type == ElementType::kFloat16;
          const double rounding = is_half ? kHalfRoundingError : kRoundingError;
          margin.is_float = IsFloat(spec.type);
          const double share = answer.ShareOfTolerance(output);
          margin.share = std::max(margin.share, share <= 1 && margin.is_float
                                                    ? answer.ShareBeyondRounding(output, spec.type)
                                                    : share);
          margin.is_rounding &= answer.LargestError(output) <=
                                (margin.is_float ? rounding * answer.TypicalSize() : 1);
        }
      });
    }
    for (const auto& [output, margin] : margins) ReportMargin(solution.name, output, margin);
  }

  void ReportMargin(const std::string& kernel, const std::string& output,
                    const Margin& margin) const {
    if (margin.share > 1 && margin.is_rounding) {
      Say(kError, "the tolerance of {} is too tight: {} is off only by rounding, {}", output,
          kernel,
          std::isinf(margin.share) ? "where the tolerance is zero"
                                   : fmt::format("by up to {:.2g} tolerances", margin.share));
    } else if (margin.share > 0 && margin.share <= 1 && margin.is_float) {
      const bool is_risky = margin.share > kRiskyShare;
      Say(is_risky ? kWarning : kGood, "{} uses up to {:.0f}% of the tolerance of {}{}", kernel,
          100 * margin.share, output, is_risky ? ", which may be too tight for another seed" : "");
    }
  }

  void CheckFaults(const std::vector<Case>& cases) {
    std::map<std::string, std::map<FaultFate, std::vector<std::string>>> outcomes;
    for (const Case& each : cases) {
      FaultFates fates;
      ForEachSet(each.shape, [&](const Instance& instance) {
        for (const auto& [fault, fate] : PlantFaults(problem_, each.shape, instance))
          fates[fault] = std::max(fates[fault], fate);
      });
      if (fates.empty()) Say(kWarning, "case {} is too large to plant faults in", each.name);
      for (const auto& [fault, fate] : fates) outcomes[fault][fate].push_back(each.name);
    }
    for (auto& [fault, by_fate] : outcomes) {
      const std::vector<std::string>& passed = by_fate[FaultFate::kPasses];
      const size_t caught = by_fate[FaultFate::kCaught].size();
      if (!passed.empty()) {
        Say(kError, "a tolerance is too loose: {} passes case {}", fault, fmt::join(passed, ", "));
      } else if (caught > 0) {
        Say(kGood, "{} fails {} of {} cases", fault, caught, cases.size());
      } else {
        Say(fault.starts_with(kZerosFault) ? kError : kWarning,
            "{} gives the right answer on every case that it fits", fault);
      }
    }
  }

  const Problem& problem_;
  GradeOptions options_;
  KernelBuilder builder_;
  const std::function<void(const CheckFinding&)>& report_;
};

}  // namespace

void CheckProblem(const Problem& problem, const Seed& seed, int jobs,
                  const std::function<void(const CheckFinding&)>& report) {
  ProblemChecker(problem, seed, jobs, report).Run();
}

}  // namespace okk
