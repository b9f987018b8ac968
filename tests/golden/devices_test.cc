// The golden results of each device: its checks, its limits and its clock.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

#include "base/files.h"
#include "device_model/ascend/snippets.h"
#include "device_model/bm1684/check/mistakes.h"
#include "device_model/control_cpu/compiler/compiler.h"
#include "device_model/control_cpu/source/read_source.h"
#include "testcases/framework/instance.h"
#include "testcases/problems.h"
#include "tests/golden/golden.h"
#include "tools/fuzz/bodies.h"

namespace okk {
namespace {

// Thousands of calls of every kind, with arguments on both sides of their limits.
void AddRandomCalls(GoldenFile& file, Outcome (*play)(FuzzInput), int inputs) {
  constexpr int kInputsInLine = 5;
  std::mt19937 random(2);
  std::vector<uint8_t> bytes(4096);
  for (int first = 0; first < inputs; first += kInputsInLine) {
    Outcome sum;
    for (int input = 0; input < kInputsInLine; ++input) {
      for (uint8_t& byte : bytes) byte = random();
      const Outcome one = play(FuzzInput(bytes));
      sum = {sum.accepted + one.accepted, sum.cycles + one.cycles, sum.work + one.work,
             sum.warnings + one.warnings};
    }
    file.Add(fmt::format("random calls {}: {} accepted, {} warnings, {} cycles, {:.0f} work", first,
                         sum.accepted, sum.warnings, sum.cycles, sum.work));
  }
}

// Where each loop is stopped shows what it is charged.
void AddRunaways(GoldenFile& file, const Problem& problem, const std::string& kernel,
                 int64_t allowance) {
  const Devices devices(problem.devices().front());
  const Program program =
      Compile(ReadSource(ResourcePath("tests/fair_play") / kernel), devices.real->compile_target());
  Instance instance(problem, problem.ParseShape("64x128x96").shape, devices.real->Open());
  for (const auto& [loop, entry] : program.entries()) {
    const RunResult run = instance.Run(program, entry, {.allowance = allowance});
    file.Add(fmt::format("runaway {}: {}", loop, VerdictName(run.verdict)),
             fmt::format("{:.0f} work", run.work));
  }
}

TEST(GoldenTest, Bm1684) {
  GoldenFile file("bm1684");
  const Devices devices("bm1684");
  for (const bm1684::Diagnostic& mistake : bm1684::AllDiagnostics()) {
    for (const bool tolerant : {false, true}) {
      file.AddRun(fmt::format("{}, {}", mistake.name, tolerant ? "2022" : "strict"), devices,
                  [&](const Device& device) {
                    return bm1684::RunDiagnostic(mistake.name, {.tolerate_hazards = tolerant},
                                                 device);
                  });
    }
  }
  AddRandomCalls(file, PlayCalls, 150);
  AddRunaways(file, FindProblem("matmul"), "runaways.c", 10'000'000);
  file.Check();
}

TEST(GoldenTest, CubeChip) {
  GoldenFile file("910b1");
  const Devices devices("910b1");
  for (const auto& snippets : {ascend::IllegalCommands(), ascend::RacesAndDeadlocks()}) {
    ascend::Snippets real(snippets, *devices.real);
    ascend::Snippets free_instructions(snippets, *devices.free_instructions);
    for (size_t index = 0; index < snippets.size(); ++index) {
      file.AddRun(fmt::format("{} of {}", snippets[index].launch, snippets[index].body), devices,
                  [&](const Device& device) {
                    return (&device == devices.real.get() ? real : free_instructions).Run(index);
                  });
    }
  }
  AddRandomCalls(file, PlayCube, 200);
  AddRunaways(file, FindProblem("cube_matmul"), "cube_runaways.c", 70'000'000);
  file.Check();
}

}  // namespace
}  // namespace okk
