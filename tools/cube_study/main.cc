// Prints the tables of docs/evidence/cube-chip.md. Times are simulated microseconds, and so repeat.
//
//   bazel run //tools/cube_study -- copies | pairs | techniques | shapes

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "grader/report/table.h"
#include "tools/cube_study/published.h"
#include "tools/cube_study/random_shapes.h"
#include "tools/cube_study/techniques.h"

namespace okk::cube_study {
namespace {

constexpr auto kRight = Table::Align::kRight;

// Another seed than those that best.c's estimate was developed on.
constexpr uint32_t kShapeSeed = 2022;

Table::Cell Time(double microseconds) { return {fmt::format("{:.1f}", microseconds)}; }
Table::Cell Percent(double ratio) { return {fmt::format("{:+.1f}%", 100 * (ratio - 1))}; }
Table::Cell Name(const ascend::Spec* chip) { return {std::string(chip->name)}; }
const char* Role(bool fitted) { return fitted ? "fitted" : "predicted"; }

void PrintCopies() {
  Table table(
      {{"chip"}, {"copy"}, {""}, {"published", kRight}, {"model", kRight}, {"error", kRight}});
  std::map<std::string, std::pair<int, double>> errors;  // Their count and their sum.
  for (const CopyMeasurement& copy : CopyMeasurements()) {
    const double time = copy.Simulate();
    table.AddRow({Name(copy.chip),
                  {copy.name},
                  {Role(copy.fitted)},
                  Time(copy.published),
                  Time(time),
                  Percent(time / copy.published)});
    for (const char* group : {"all", Role(copy.fitted)}) {
      ++errors[group].first;
      errors[group].second += std::abs(time / copy.published - 1);
    }
  }
  fmt::print("{}\n", table.Render());
  for (const auto& [group, error] : errors) {
    fmt::print("{}: {} copies, mean error {:.1f}%\n", group, error.first,
               100 * error.second / error.first);
  }
}

void PrintPairs() {
  Table table({{"chip"},
               {"change"},
               {"shape"},
               {""},
               {"before", kRight},
               {"after", kRight},
               {"change", kRight},
               {"model", kRight},
               {"after", kRight},
               {"change", kRight},
               {""}});
  std::map<std::string, std::pair<int, int>> counts;  // Of all pairs, and of those that agree.
  for (const MatmulPair& pair : MatmulPairs()) {
    const double before = pair.Simulate(pair.before);
    const double after = pair.Simulate(pair.after);
    const std::string miss = pair.Miss(before, after);
    table.AddRow({Name(pair.chip),
                  {pair.name},
                  {pair.shape},
                  {Role(pair.fitted)},
                  Time(pair.before.published),
                  Time(pair.after.published),
                  Percent(pair.after.published / pair.before.published),
                  Time(before),
                  Time(after),
                  Percent(after / before),
                  {miss}});
    ++counts[Role(pair.fitted)].first;
    counts[Role(pair.fitted)].second += miss.empty();
  }
  fmt::print("{}\n", table.Render());
  for (const auto& [group, count] : counts) {
    fmt::print("{}: {} of {} pairs have both times within 20% and the right sign\n", group,
               count.second, count.first);
  }
}

void PrintTechniques() {
  Table table({{"technique"},
               {"chip"},
               {"shape"},
               {"expected"},
               {"without", kRight},
               {"with", kRight},
               {"change", kRight}});
  for (const Trial& trial : Trials()) {
    const double without = trial.without.Microseconds(trial.shape, *trial.chip);
    const double with = trial.with.Microseconds(trial.shape, *trial.chip);
    table.AddRow({{trial.technique},
                  Name(trial.chip),
                  {trial.shape},
                  {trial.should_win ? "gain" : "none"},
                  Time(without),
                  Time(with),
                  Percent(with / without)});
  }
  fmt::print("{}", table.Render());
}

void PrintShapes() {
  Table table({{"shape"},
               {"basic.c", kRight},
               {"best.c", kRight},
               {"fastest other"},
               {"its time", kRight},
               {"best.c against it", kRight}});
  const std::vector<ShapeResult> results = CompareKernels(RandomShapes(100, 8192, kShapeSeed));
  int close = 0;
  double log_gain = 0;
  double greatest_gain = 0;
  for (const ShapeResult& result : results) {
    table.AddRow({{result.shape},
                  Time(result.basic),
                  Time(result.best),
                  {result.fastest_single},
                  Time(result.single),
                  Percent(result.best / result.single)});
    close += result.best <= 1.05 * result.single;
    log_gain += std::log(result.basic / result.best);
    greatest_gain = std::max(greatest_gain, result.basic / result.best);
  }
  fmt::print("{}\nbest.c is within 5% of the fastest other kernel on {} of {} shapes\n",
             table.Render(), close, results.size());
  fmt::print("it is {:.2f}x as fast as basic.c in the geometric mean, and {:.1f}x at most\n",
             std::exp(log_gain / static_cast<double>(results.size())), greatest_gain);
}

}  // namespace
}  // namespace okk::cube_study

int main(int argc, char** argv) {
  namespace study = okk::cube_study;
  const std::map<std::string, void (*)()> tables = {{"copies", study::PrintCopies},
                                                    {"pairs", study::PrintPairs},
                                                    {"techniques", study::PrintTechniques},
                                                    {"shapes", study::PrintShapes}};
  if (argc != 2 || !tables.contains(argv[1])) {
    fmt::print(stderr, "usage: cube_study copies | pairs | techniques | shapes\n");
    return 2;
  }
  tables.at(argv[1])();
  return 0;
}
