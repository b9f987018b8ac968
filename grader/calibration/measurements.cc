#include "grader/calibration/measurements.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/csv.h"
#include "base/files.h"
#include "base/usage_error.h"
#include "testcases/framework/shape_text.h"
#include "testcases/problems.h"

namespace okk {
namespace {

constexpr std::string_view kSecondContest[] = {"avg_pool", "reduce_sum", "rgb2bgr", "transpose"};

Evidence EvidenceOf(const Problem& problem, const Case& test_case) {
  if (std::ranges::count(kSecondContest, problem.name()) == 0) return Evidence::kFirstContest;
  return std::stoi(test_case.name) % 2 == 0 ? Evidence::kSecondContest : Evidence::kHeldOut;
}

Case CaseOrShape(const Problem& problem, const std::string& text) {
  if (text.find_first_not_of("0123456789") != std::string::npos) return problem.ParseShape(text);
  const std::vector<Case> cases = problem.Cases();
  const auto found = std::ranges::find(cases, text, &Case::name);
  if (found != cases.end()) return *found;
  throw UsageError(fmt::format("{} has no case '{}'", problem.name(), text));
}

struct Columns {
  size_t problem, test_case, team, time;
};

Columns FindColumns(const std::vector<std::string>& header) {
  const auto find = [&header](std::string_view name) -> size_t {
    if (std::ranges::count(header, name) != 1) {
      throw UsageError(
          fmt::format("one column must be named '{}', as in "
                      "problem,case,team,microseconds",
                      name));
    }
    return std::ranges::find(header, name) - header.begin();
  };
  return {find("problem"), find("case"), find("team"), find("microseconds")};
}

}  // namespace

std::string_view NameOf(Evidence evidence) {
  if (evidence == Evidence::kOwn) return "Your times";
  if (evidence == Evidence::kFirstContest) return "First contest";
  return evidence == Evidence::kHeldOut ? "Second, held out" : "Second, even cases";
}

std::vector<Measurement> SiliconRecords() {
  std::vector<Measurement> records;
  for (const Problem* problem : CompiledProblems()) {
    for (const Case& test_case : problem->Cases()) {
      if (!test_case.silicon_record_us) continue;
      records.push_back(
          {problem, test_case, "", *test_case.silicon_record_us, EvidenceOf(*problem, test_case)});
    }
  }
  return records;
}

std::vector<Measurement> ReadMeasurements(const std::filesystem::path& file) {
  const std::string csv = ReadFile(file, kMiB);
  std::vector<Measurement> measurements;
  Columns columns{};
  try {
    ReadCsv(
        csv, "case", [&](const std::vector<std::string>& header) { columns = FindColumns(header); },
        [&](const std::vector<std::string>& cells) {
          const Problem& problem = FindProblem(LowerCase(cells[columns.problem]));
          measurements.push_back({&problem, CaseOrShape(problem, cells[columns.test_case]),
                                  cells[columns.team], ReadPositiveNumber(cells[columns.time])});
        });
    if (measurements.empty()) throw UsageError("there are no measurements");
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("{}: {}", file.string(), error.what()));
  }
  return measurements;
}

}  // namespace okk
