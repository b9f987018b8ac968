#include "grader/judge/kernel.h"

#include <gmock/gmock.h>

#include <cstdlib>

namespace okk {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

// It registers NAME_contest without spelling that out.
constexpr char kRegistration[] = R"(
    #define REGISTER(function) OKKERNEL_FUNC_REGISTER(function)
    #define KERNEL(name) void name##_contest(const void* args) {} REGISTER(name##_contest)
    )";

Solution SolutionOf(const std::string& text) {
  return {"k.c", {"k.c", {{"k.c", kRegistration + text}}}};
}

// "problem on device" for each kernel.
std::string Built(const std::string& text, const GradeOptions& options = {}) {
  std::string built;
  for (const Kernel& kernel : KernelBuilder(options).Build(SolutionOf(text))) {
    built += kernel.problem->name() + " on " + kernel.device->name() + ";";
  }
  return built;
}

TEST(KernelBuilderTest, FindsTheProblemHoweverTheFunctionIsRegistered) {
  for (const std::string decoy : {"", "int matmul_contest_, softmax_contest;\n",
                                  "void cube_matmul_contest(const void*);\n"}) {
    SCOPED_TRACE(decoy);
    EXPECT_EQ(Built(decoy + "#include \"okk.h\"\nKERNEL(conv2d)"), "conv2d on bm1684;");
    EXPECT_EQ(Built(decoy + "#include \"cube.h\"\nKERNEL(cube_matmul)"), "cube_matmul on 910b1;");
    EXPECT_EQ(Built(decoy + "#include \"okk_kernel.h\"\nKERNEL(cube_matmul) KERNEL(matmul)"),
              "cube_matmul on 910b1;matmul on bm1684;");
  }
}

TEST(KernelBuilderTest, GuessesFromHeadersButNotFromComments) {
  const GradeOptions options;
  Solution solution = SolutionOf("// Like (matmul_contest).\n");
  EXPECT_EQ(KernelBuilder(options).GuessProblem(solution), nullptr);
  solution.source.files["a.h"] = "KERNEL_NAMED( cube_matmul_contest )";
  EXPECT_EQ(KernelBuilder(options).GuessProblem(solution)->name(), "cube_matmul");
}

TEST(KernelBuilderTest, AKernelSeesNothingOfAnotherDevice) {
  const auto expect_error = [](const std::string& text, const std::string& message) {
    EXPECT_THAT([&] { Built(text); }, ThrowsMessage<KernelError>(HasSubstr(message))) << text;
  };
  expect_error("#include \"cube.h\"\nKERNEL(matmul)", "cube.h: not found");
  expect_error("#include \"okk.h\"\nKERNEL(cube_matmul)", "okk.h: not found");
  expect_error("#include \"okk.h\"\n#include \"cube.h\"\nvoid matmul_contest();",
               "cube.h: not found");
  expect_error(
      "#include \"okk.h\"\nvoid matmul_contest(const void* a) { cube_barrier(); }\n"
      "REGISTER(matmul_contest)",
      "cube_barrier is unknown");
  // The mistake is the kernel's own, although the first guess lacks its header.
  expect_error("#include \"cube.h\"\n#include \"mine.h\"\nKERNEL(cube_matmul)",
               "mine.h: not found");
  expect_error("#include \"cube.h\"\nint a = b;\nKERNEL(cube_matmul)", "'b' undeclared");
}

TEST(KernelBuilderTest, AFaultOfTheHostIsAJudgeError) {
  setenv("TMPDIR", "/nowhere", 1);
  const std::vector<CaseResult> results = Grade({SolutionOf("")}, {});
  unsetenv("TMPDIR");
  ASSERT_EQ(results.size(), 1);
  EXPECT_EQ(results[0].verdict, Verdict::kJudgeError);
  EXPECT_THAT(results[0].message, HasSubstr("/nowhere"));
}

}  // namespace
}  // namespace okk
