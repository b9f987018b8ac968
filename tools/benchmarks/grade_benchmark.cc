// Compares grading a matmul solution on the contest's cases with the floor: the least that any
// grader must do, which is to fill the operands and multiply them once. Both get two threads.
//
//   bazel run //tools/benchmarks:grade_benchmark [-- FILE [cube_matmul]]

#include <cblas.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <thread>

#include "base/files.h"
#include "base/pages.h"
#include "testcases/problems.h"
#include "tests/run_grader.h"

namespace okk {
namespace {

constexpr int kThreads = 2;
constexpr int kRounds = 5;

// Far cheaper than the grader's cipher, so that the floor does not rise with the grader's choices.
void FillByHash(std::span<float> values) {
  for (uint32_t index = 0; index < values.size(); ++index) {
    const uint32_t mixed = index * 0x9E37'79B9;
    values[index] = static_cast<int32_t>((mixed ^ mixed >> 15) * 0x85EB'CA6B) * 0x1p-31F;
  }
}

void FillAndMultiply(const std::vector<Case>& cases) {
  for (const Case& test_case : cases) {
    const int64_t m = test_case.shape[0];
    const int64_t k = test_case.shape[1];
    const int64_t n = test_case.shape[2];
    const Pages pages((m * k + k * n + m * n) * sizeof(float));
    const std::span<float> operands = pages.As<float>().first(m * k + k * n);
    std::thread other(FillByHash, operands.first(operands.size() / kThreads));
    FillByHash(operands.subspan(operands.size() / kThreads));
    other.join();
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1, operands.data(), k,
                operands.data() + m * k, n, 0, operands.data() + operands.size(), n);
  }
}

template <class Function>
double WallSeconds(const Function& function) {
  // OpenBLAS's threads spin for a while after their work.
  std::this_thread::sleep_for(std::chrono::milliseconds(300));
  const auto start = std::chrono::steady_clock::now();
  function();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double Median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

int CompareWithFloor(const std::string& solution, const std::string& problem) {
  openblas_set_num_threads(kThreads);
  const std::vector<Case> cases = FindProblem(problem).Cases();
  std::vector<double> floors;
  std::vector<double> gradings;
  int64_t peak_bytes = 0;
  for (int round = 1; round <= kRounds; ++round) {
    floors.push_back(WallSeconds([&] { FillAndMultiply(cases); }));
    GraderRun run;
    gradings.push_back(WallSeconds(
        [&] { run = RunGrader({"grade", solution, "--jobs", std::to_string(kThreads)}); }));
    if (run.status != 0) {
      fmt::print(stderr, "{}{}", run.out, run.err);
      return 1;
    }
    peak_bytes = std::max(peak_bytes, run.peak_bytes);
    fmt::print("round {}: floor {:.3f} s, grading {:.3f} s ({:.3f} s of CPU time)\n", round,
               floors.back(), gradings.back(), run.cpu_seconds);
  }
  fmt::print("median: floor {:.3f} s (OpenBLAS for {}), grading {:.3f} s\n", Median(floors),
             openblas_get_corename(), Median(gradings));
  fmt::print("grading takes {:.2f}x the floor, and {:.2f} GB at its peak\n",
             Median(gradings) / Median(floors), peak_bytes / 1e9);
  return 0;
}

}  // namespace
}  // namespace okk

int main(int argc, char** argv) {
  // OpenBLAS reads this as it loads. Some machines preset slower kernels, which raise the floor.
  if (std::getenv("OPENBLAS_CORETYPE") != nullptr) {
    unsetenv("OPENBLAS_CORETYPE");
    return execv("/proc/self/exe", argv);
  }
  return okk::CompareWithFloor(
      argc > 1 ? argv[1] : okk::ResourcePath("solutions/matmul/best.c").string(),
      argc > 2 ? argv[2] : "matmul");
}
