#include "grader/cli/grading_options.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <map>
#include <set>
#include <thread>

#include "base/usage_error.h"
#include "testcases/problems.h"

namespace okk {
namespace {

constexpr int kMostJobs = 256;

std::vector<Option> WithSharedOptions(const std::vector<Option>& cases,
                                      const std::vector<Option>& own) {
  return Joined({cases,
                 own,
                 {{"seed", "N", "replay the inputs of an earlier run (default: a fresh seed)"},
                  {"problem", "NAME",
                   "the problem, or its folder (default: the start of the function's name)"}},
                 KernelOptions()});
}

struct CaseRange {
  size_t first = 0;
  size_t last = 0;
};

std::vector<CaseRange> ParseCaseList(const std::string& list) {
  const auto refuse = [&] {
    throw UsageError(fmt::format("--case takes numbers and ranges such as 0,3-5, not '{}'", list));
  };
  const auto number = [&](std::string_view text) {
    while (text.starts_with(' ')) text.remove_prefix(1);
    while (text.ends_with(' ')) text.remove_suffix(1);
    size_t value = 0;
    const std::from_chars_result parsed = std::from_chars(text.begin(), text.end(), value);
    if (parsed.ec != std::errc() || parsed.ptr != text.end()) refuse();
    return value;
  };
  std::vector<CaseRange> ranges;
  for (const std::string& item : SplitAtCommas(list)) {
    const size_t dash = item.find('-');
    const size_t first = number(item.substr(0, dash));
    ranges.push_back({first, dash == std::string::npos ? first : number(item.substr(dash + 1))});
    if (ranges.back().last < first) refuse();
  }
  return ranges;
}

std::vector<Case> SelectCases(const Problem& problem, const std::vector<CaseRange>& ranges,
                              const std::vector<std::string>& shapes) {
  std::vector<Case> chosen;
  const auto add = [&](const Case& test_case) {
    if (std::ranges::count(chosen, test_case.name, &Case::name) == 0) chosen.push_back(test_case);
  };
  const std::vector<Case> own = problem.Cases();
  for (const CaseRange& range : ranges) {
    for (size_t number = range.first; number <= range.last; ++number) {
      const auto found = std::ranges::find(own, std::to_string(number), &Case::name);
      // A range may pass over the numbers that a contest left out.
      if (found != own.end()) {
        add(*found);
      } else if (number == range.first ||
                 std::ranges::count(own, std::to_string(range.last), &Case::name) == 0) {
        throw UsageError(fmt::format("{} has cases {} to {}, and no case {}", problem.name(),
                                     own.front().name, own.back().name,
                                     number == range.first ? number : range.last));
      }
    }
  }
  for (const std::string& shape : shapes) add(problem.ParseShape(shape));
  return chosen;
}

// The problem's folder that the first kernel lies in, or in whose solutions/ it lies.
std::optional<std::string> ProblemAround(const std::vector<std::string>& files) {
  if (files.empty()) return std::nullopt;
  std::filesystem::path folder = std::filesystem::path(files[0]).parent_path() / "";
  if (std::filesystem::absolute(folder / "x").lexically_normal().parent_path().filename() ==
      "solutions")
    folder /= "..";
  folder = (folder / ".").lexically_normal();
  return IsProblemFolder(folder) ? std::optional((folder / "").string()) : std::nullopt;
}

}  // namespace

Option JobsOption() { return {"jobs", "N", "how many cores to use (default: all)"}; }

int ReadJobs(const Arguments& arguments) {
  const int cores = std::clamp<int>(std::thread::hardware_concurrency(), 1, kMostJobs);
  return arguments.Integer("jobs", 1, kMostJobs).value_or(cores);
}

Option TimingOption() {
  return {"timing", "FILE", "timing parameters in place of the built-in ones"};
}

Option JsonOption() { return {"json", "", "print JSON in place of text"}; }

Option CommandsOption() {
  return {"commands", "", "list every command with its line, arguments and times"};
}

std::vector<Option> KernelOptions() {
  return {
      {"rules", "strict|2022", "how answers and hazards are judged (default: strict)"},
      {"define", "MACRO=VALUE", "define a macro for the compiler", true},
      {"entry", "NAME",
       "the registered function to run (default: PROBLEM_contest or, with --arg, the only one)"},
      {"device", "NAME", "the chip to simulate (default: the first that fits)"},
      TimingOption(),
      JsonOption(),
  };
}

std::vector<Option> Joined(std::initializer_list<std::vector<Option>> groups) {
  std::vector<Option> all;
  for (const std::vector<Option>& group : groups) all.insert(all.end(), group.begin(), group.end());
  return all;
}

std::vector<Option> ManyCasesOptions(const std::vector<Option>& own) {
  return WithSharedOptions({{"case", "LIST", "cases by number, such as 0,3-5 (default: all)", true},
                            {"shape", "SHAPE", "a shape of your own, such as 64x128x32", true}},
                           own);
}

std::vector<Option> OneCaseOptions(const std::vector<Option>& own) {
  return WithSharedOptions({{"case", "N", "the case, by number"},
                            {"shape", "SHAPE", "a shape of your own, such as 64x128x32"}},
                           own);
}

GradeOptions ReadGradeOptions(const Arguments& arguments) {
  GradeOptions options;
  options.seed = arguments.Has("seed") ? ParseSeed(*arguments.Value("seed")) : FreshSeed();
  if (arguments.Has("rules")) options.rules = ParseRules(*arguments.Value("rules"));
  options.jobs = ReadJobs(arguments);
  options.entry = arguments.Value("entry");
  options.problem = arguments.Value("problem");
  if (!options.problem) options.problem = ProblemAround(arguments.operands());
  options.defines = arguments.Values("define");
  options.device = arguments.Value("device");
  options.timing_file = arguments.Value("timing");

  std::vector<CaseRange> ranges;
  for (const std::string& list : arguments.Values("case")) {
    for (const CaseRange& range : ParseCaseList(list)) ranges.push_back(range);
  }
  if (arguments.Has("case") || arguments.Has("shape")) {
    options.cases = [ranges, shapes = arguments.Values("shape")](const Problem& problem) {
      return SelectCases(problem, ranges, shapes);
    };
  }
  return options;
}

GradeOptions ReadOneCaseOptions(const Arguments& arguments) {
  arguments.AllowOneOf({"case", "shape"});
  if (!arguments.Has("case") && !arguments.Has("shape")) {
    throw UsageError("choose a case with --case N or --shape SHAPE, or give data with --arg");
  }
  if (arguments.Value("case").value_or("").find_first_of(",-") != std::string::npos) {
    throw UsageError("this command takes one case number");
  }
  return ReadGradeOptions(arguments);
}

std::vector<Solution> ReadSolutions(const std::vector<std::string>& paths) {
  const std::set<std::string> distinct(paths.begin(), paths.end());
  std::map<std::string, int> uses_of_name;
  for (const std::string& path : distinct) ++uses_of_name[std::filesystem::path(path).filename()];

  std::vector<Solution> solutions;
  std::set<std::string> seen;
  for (const std::string& path : paths) {
    if (!seen.insert(path).second) continue;
    const std::string name = std::filesystem::path(path).filename();
    solutions.push_back({uses_of_name[name] == 1 ? name : path, ReadSource(path)});
  }
  return solutions;
}

std::string SeedLine(const GradeOptions& options) {
  return fmt::format("Replay with --rules {} --seed {}\n", RulesName(options.rules),
                     ToString(options.seed));
}

ExitStatus StatusOf(const std::vector<CaseResult>& results) {
  ExitStatus status = ExitStatus::kSuccess;
  for (const CaseResult& result : results) {
    if (result.verdict == Verdict::kJudgeError) return ExitStatus::kInternalError;
    if (result.verdict != Verdict::kPass) status = ExitStatus::kCaseFailed;
  }
  return status;
}

}  // namespace okk
