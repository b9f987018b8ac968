// Grading, over its floor: the least that any grader must do. For a small case that is to compile
// the kernel. For a problem's cases it is to fill the operands and multiply them once, in fp32.

#include <cblas.h>
#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <thread>

#include "base/files.h"
#include "base/pages.h"
#include "device_model/devices.h"
#include "testcases/framework/products/window.h"
#include "testcases/problems.h"
#include "tools/benchmarks/host/measure.h"
#include "tools/benchmarks/host/parts.h"

namespace okk::benchmarks {
namespace {

constexpr int kThreads = 2;

// Far cheaper than the grader's cipher, so that the floor does not rise with the grader's choices.
void FillByHash(std::span<float> values) {
  for (uint32_t index = 0; index < values.size(); ++index) {
    const uint32_t mixed = index * 0x9E37'79B9;
    values[index] = static_cast<int32_t>((mixed ^ mixed >> 15) * 0x85EB'CA6B) * 0x1p-31F;
  }
}

// The operands, filled, and then room for the result.
Pages FilledOperands(int64_t operands, int64_t results) {
  Pages pages((operands + results) * sizeof(float));
  const std::span<float> values = pages.As<float>().first(operands);
  const std::jthread other(FillByHash, values.first(operands / kThreads));
  FillByHash(values.subspan(operands / kThreads));
  return pages;
}

void FillAndMultiply(const Shape& shape) {
  const int64_t m = shape[0], k = shape[1], n = shape[2];
  const Pages pages = FilledOperands(m * k + k * n, m * n);
  float* const left = pages.As<float>().data();
  openblas_set_num_threads(kThreads);
  cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1, left, k, left + m * k, n, 0,
              left + m * k + k * n, n);
}

// Each thread unfolds a strip of the windows, which stays in its cache where it can, and multiplies
// the weights with it.
void FillAndConvolve(const Shape& shape) {
  const Window window(shape);
  const int64_t image = shape[1] * window.inputs();
  const int64_t m = shape[2], k = shape[1] * window.taps(), n = shape[0] * window.outputs();
  const Pages pages = FilledOperands(m * k + shape[0] * image, m * n);
  float* const weights = pages.As<float>().data();
  float* const output = weights + m * k + shape[0] * image;
  const BlockReader unfold = window.PatchReader(weights + m * k, shape[1], image);
  const int64_t width = std::min(std::max<int64_t>(256, 64 * kKiB / k), CeilDiv(n, kThreads));
  std::atomic<int64_t> next = 0;
  const auto work = [&] {
    const Pages strip(k * width * sizeof(float));
    float* const patches = strip.As<float>().data();
    for (int64_t first = 0; (first = next.fetch_add(width)) < n;) {
      const int64_t columns = std::min(width, n - first);
      unfold({0, k}, {first, columns}, patches, columns);
      cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, m, columns, k, 1, weights, k, patches,
                  columns, 0, output + m * first, columns);
    }
  };
  openblas_set_num_threads(1);
  const std::jthread other(work);
  work();
}

// It neither defines the device's calls nor adds the start-up code, so it is if anything too quick.
Words BareCompiler(const std::filesystem::path& folder, const std::string& file) {
  const CompileTarget target = MakeDevice("bm1684")->compile_target();
  for (const auto& [name, bytes] : SdkFiles(target)) WriteFile(folder / name, bytes);
  WriteFile(folder / "specs", "*linker:\nld\n\n");
  Words command = {"arm-none-eabi-gcc",
                   file,
                   "-specs=" + (folder / "specs").string(),
                   "-o",
                   folder / "product",
                   "-Wall",
                   "-Wextra",
                   "-fno-use-linker-plugin",
                   "-nostdlib",
                   "-I" + folder.string(),
                   "-Wl,--entry=0,--unresolved-symbols=ignore-all",
                   "-lm",
                   "-lc",
                   "-lgcc"};
  command.append_range(target.flags);
  return command;
}

}  // namespace

void CompareWithCompiling() {
  const std::filesystem::path folder = FreshFolder();
  WriteFile(folder / "starter.c", FindProblem("matmul").StarterKernel());
  for (const std::filesystem::path file : {(folder / "starter.c").string(), BestKernel("matmul")}) {
    const Words compile = BareCompiler(folder, file);
    const std::vector<double> seconds =
        MedianSeconds({[&] { Spawn(compile); }, [&] { Grader({"grade", file, "--case", "4"}); }},
                      file.filename() == "best.c" ? 5 : 41);
    fmt::print("{:<12} compiling {:.1f} ms, grading case 4 {:.1f} ms: {:.2f}x\n",
               file.filename().string(), 1e3 * seconds[0], 1e3 * seconds[1],
               seconds[1] / seconds[0]);
  }
}

void CompareWithFloors() {
  fmt::print("OpenBLAS for {}\n", openblas_get_corename());
  for (const std::string problem : {"matmul", "cube_matmul", "conv2d"}) {
    const auto floor = [&] {
      for (const Case& each : FindProblem(problem).Cases())
        (problem == "conv2d" ? FillAndConvolve : FillAndMultiply)(each.shape);
    };
    GraderRun run;
    const auto grade = [&] {
      run = Grader({"grade", BestKernel(problem), "--jobs", std::to_string(kThreads)});
    };
    // OpenBLAS's threads spin for a while after their work.
    const std::vector<double> seconds = MedianSeconds({floor, grade}, 5, 0.3);
    fmt::print(
        "{:<12} floor {:.2f} s, grading {:.2f} s: {:.2f}x ({:.2f} s of CPU time, {:.1f} GB)\n",
        problem, seconds[0], seconds[1], seconds[1] / seconds[0], run.cpu_seconds,
        run.peak_bytes / 1e9);
  }
}

}  // namespace okk::benchmarks
