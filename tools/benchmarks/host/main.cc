// Prints the wall times and ratios of docs/evidence/performance.md. The machine must be quiet.
//
//   bazel run //tools/benchmarks/host [-- PART...]

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <span>
#include <string_view>

#include "tools/benchmarks/host/parts.h"

int main(int argc, char** argv) try {
  using namespace okk::benchmarks;
  // OpenBLAS reads this as it loads. Some machines preset slower kernels, which raise the floor.
  if (std::getenv("OPENBLAS_CORETYPE") != nullptr) {
    unsetenv("OPENBLAS_CORETYPE");
    return execv("/proc/self/exe", argv);
  }
  struct Part {
    std::string_view name;
    void (*run)();
  };
  // Starting a program takes longer once this one has grown, so the shortest runs go first.
  constexpr Part kParts[] = {{"small", CompareWithCompiling},
                             {"floors", CompareWithFloors},
                             {"jobs", TimeJobs},
                             {"tools", TimeProfileAndTune},
                             {"second", TimeSecondContest},
                             {"folder", TimePythonReference},
                             {"run", TimeRun},
                             {"python", TimePythonCalls},
                             {"copies", TimeCopies},
                             {"gradebook", TimeGradebook},
                             {"bmlib", TimeBmlib}};
  const std::span<char*> chosen(argv + 1, argc - 1);
  for (const std::string_view name : chosen) {
    if (std::ranges::contains(kParts, name, &Part::name)) continue;
    fmt::print(stderr, "there is no part '{}'; the parts are:\n", name);
    for (const Part& part : kParts) fmt::print(stderr, "  {}\n", part.name);
    return 2;
  }
  setvbuf(stdout, nullptr, _IOLBF, 0);
  for (const Part& part : kParts) {
    if (!chosen.empty() && !std::ranges::contains(chosen, part.name)) continue;
    fmt::print("\n[{}]\n", part.name);
    part.run();
  }
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
