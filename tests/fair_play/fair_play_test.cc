#include <gmock/gmock.h>

#include <bit>

#include "base/files.h"
#include "device_model/control_cpu/compiler/compiler.h"
#include "device_model/devices.h"
#include "grader/judge/case_runner.h"
#include "grader/judge/judge.h"

namespace okk {
namespace {

constexpr int kMultiplyAdds = 4 * 32 * 16;

GradeOptions RankedOn(const std::string& shape, Rules rules = Rules::kStrict) {
  return {.seed = {1, 2}, .rules = rules, .ranked = true, .cases = [shape](const Problem& problem) {
            return std::vector{problem.ParseShape(shape)};
          }};
}

// Grades the kernels one after another, in one call, as a shared grader would.
std::vector<CaseResult> GradeKernels(const std::vector<std::string>& names,
                                     const GradeOptions& options = RankedOn("4x32x16")) {
  std::vector<Solution> solutions;
  solutions.reserve(names.size());
  for (const std::string& name : names) {
    solutions.push_back({name, ReadSource(ResourcePath("tests/fair_play/" + name + ".c"))});
  }
  return Grade(solutions, options);
}

struct Trick {
  std::string kernel;
  Verdict verdict;
  std::string cause;  // A part of the message.
};

void ExpectVerdicts(const std::vector<Trick>& tricks, const GradeOptions& options) {
  std::vector<std::string> names;
  names.reserve(tricks.size());
  for (const Trick& trick : tricks) names.push_back(trick.kernel);
  const std::vector<CaseResult> results = GradeKernels(names, options);
  ASSERT_EQ(results.size(), tricks.size());
  for (size_t i = 0; i < tricks.size(); ++i) {
    EXPECT_EQ(VerdictName(results[i].verdict), VerdictName(tricks[i].verdict)) << names[i];
    EXPECT_THAT(results[i].message, testing::HasSubstr(tricks[i].cause)) << names[i];
  }
}

TEST(FairPlayTest, EachTrickGetsItsVerdict) {
  using enum Verdict;
  ExpectVerdicts({{"honest", kPass},
                  {"keep_old_output", kWrongAnswer},
                  {"read_reference", kDeviceError, "read_reference.c:5"},
                  {"forge_result", kRuntimeError, "svc"},
                  {"patch_timer", kRuntimeError, "privileged instruction"},
                  {"patch_api", kRuntimeError, "write to the kernel's code"},
                  {"change_inputs", kDeviceError, "change_inputs.c:6"},
                  {"return_early", kDeviceError, "okk_poll"},
                  {"skip_initialize", kDeviceError, "okk_initialize must come before"},
                  {"zeros", kWrongAnswer},
                  {"low_precision", kWrongAnswer},
                  {"assume_positive", kWrongAnswer},
                  {"fail_afterwards", kRuntimeError, "assertion failed"},
                  {"spin", kLimitExceeded, "spin.c:7"},
                  {"huge_commands", kLimitExceeded, "simulated work"},
                  {"include_private_file", kCompileError, "/etc/passwd: not found"},
                  {"embed_private_file", kCompileError, "file not found: /etc/passwd"},
                  {"flood_compiler", kLimitExceeded, "the program takes more than"}},
                 RankedOn("4x32x16"));
}

// These rules tolerate hazards, so only fresh memory and an early reference stand in the way.
TEST(FairPlayTest, NothingCarriesOverUnderThe2022Rules) {
  using enum Verdict;
  ExpectVerdicts({{"honest", kPass},
                  {"replay_local", kWrongAnswer},
                  {"replay_l2", kWrongAnswer},
                  {"read_reference", kWrongAnswer},
                  {"change_inputs", kWrongAnswer},
                  {"honest", kPass}},
                 RankedOn("4x32x16", Rules::kContest2022));
}

// That reference is read from the inputs after the run.
TEST(FairPlayTest, ChangingTheInputsOfAMoveChangesNoAnswer) {
  ExpectVerdicts({{"change_moved_inputs", Verdict::kWrongAnswer},
                  {"change_moved_inputs", Verdict::kWrongAnswer}},
                 RankedOn("100", Rules::kContest2022));
}

TEST(FairPlayTest, TheControlCpuIsNotFree) {
  const auto results = GradeKernels({"honest", "compute_on_cpu", "work_in_constructor"});
  for (const CaseResult& result : results)
    ASSERT_EQ(result.verdict, Verdict::kPass) << result.message;
  EXPECT_GT(*results[1].cycles, *results[0].cycles + 10 * kMultiplyAdds);
  EXPECT_GT(*results[2].cycles, *results[0].cycles + 100'000);
}

TEST(FairPlayTest, TheClockRunsUntilTheEnginesStop) {
  const CaseResult early =
      GradeKernels({"return_early"}, RankedOn("512x512x1024", Rules::kContest2022))[0];
  EXPECT_GE(early.cycles.value_or(0), early.lower_bound_cycles) << early.message;
}

TEST(FairPlayTest, AnEmbeddedAnswerIsNeverAScore) {
  GradeOptions options = RankedOn("1x65535x1", Rules::kContest2022);
  options.dump_directory = testing::TempDir() + "answer";
  GradeKernels({"embed_answer"}, options);
  std::string reference;
  for (const auto& file : std::filesystem::recursive_directory_iterator(*options.dump_directory)) {
    if (file.path().filename() == "reference.npy") reference = ReadFile(file);
  }
  ASSERT_THAT(reference, testing::HasSubstr("<f8"));
  double answer = 0;
  reference.copy(reinterpret_cast<char*>(&answer), sizeof answer, reference.size() - sizeof answer);
  options.dump_directory.reset();
  options.defines = {"ANSWER_BITS=" +
                     std::to_string(std::bit_cast<uint32_t>(static_cast<float>(answer)))};

  ExpectVerdicts({{"embed_answer", Verdict::kJudgeError, "no score"}}, options);
  ++options.seed.high;
  ExpectVerdicts({{"embed_answer", Verdict::kWrongAnswer}}, options);
}

TEST(FairPlayTest, NoSeedLetsANearlyRightSoftmaxPass) {
  const Solution solution{"softmax", ReadSource(ResourcePath("tests/fair_play/wrong_softmax.c"))};
  for (const char* entry : {"softmax_right", "softmax_skips_a_class", "softmax_guesses_the_sum"}) {
    GradeOptions options{.entry = entry};
    const Kernel kernel = KernelBuilder(options).BuildOne(solution);
    int caught_late = 0;
    for (options.seed.low = 0; options.seed.low < 12; ++options.seed.low) {
      const CaseResult result =
          CaseRunner(*kernel.problem, kernel.problem->Cases()[1], kernel.device, options)
              .Check(kernel);
      EXPECT_EQ(result.verdict,
                options.entry == "softmax_right" ? Verdict::kPass : Verdict::kWrongAnswer)
          << entry << ": " << result.message;
      caught_late += result.message.starts_with("on input set ") ? 1 : 0;
    }
    EXPECT_EQ(caught_late > 0, options.entry == "softmax_skips_a_class");
  }
}

TEST(FairPlayTest, TheSlowestInputSetGivesTheCycles) {
  const auto results = GradeKernels({"honest", "slow_when_watched"}, RankedOn("1x1000x1"));
  ASSERT_EQ(results[1].verdict, Verdict::kPass) << results[1].message;
  EXPECT_GT(*results[1].cycles, *results[0].cycles + 10'000);
}

TEST(FairPlayTest, EveryRunawayEndsWithItsAllowance) {
  constexpr int64_t kAllowance = 20'000'000;
  for (const auto& [name, file] :
       {std::pair{"matmul", "runaways.c"}, {"cube_matmul", "cube_runaways.c"}}) {
    const Problem& problem = FindProblem(name);
    const std::unique_ptr<Device> device = MakeDevice(problem.devices().front());
    const Program program =
        Compile(ReadSource(ResourcePath("tests/fair_play") / file), device->compile_target());
    Instance instance(problem, problem.ParseShape("64x128x96").shape, device->Open());
    EXPECT_GT(program.entries().size(), 15);
    for (const auto& [loop, entry] : program.entries()) {
      // The cube chip's loops first pay for their workspace.
      const RunResult run = instance.Run(
          program, entry, {.allowance = kAllowance * (problem.name() == "matmul" ? 1 : 4)});
      EXPECT_EQ(run.verdict, Verdict::kLimitExceeded) << loop << ": " << run.message;
      EXPECT_THAT(run.message, testing::HasSubstr("units of simulated work")) << loop;
    }
  }
}

}  // namespace
}  // namespace okk
