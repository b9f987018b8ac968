#include "device_model/control_cpu/compiler/compiler.h"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>
#include <thread>

#include "base/files.h"
#include "base/usage_error.h"
#include "device_model/control_cpu/compiler/build_failure.h"
#include "device_model/control_cpu/program/image.h"

namespace okk {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

Source KernelWith(const std::string& body, const std::string& name = "k.c") {
  return {name,
          {{name, "#include \"okk_kernel.h\"\nvoid k(const void* args) { " + body +
                      " }\nOKKERNEL_FUNC_REGISTER(k)\n"}}};
}

std::string Refusal(const Source& source) {
  try {
    Compile(source, Arm926Target("", std::vector<CallLayout>{{"device_call"}}),
            {.require_confinement = true});
  } catch (const KernelError& error) {
    return fmt::format("{} {}", VerdictName(error.verdict()), error.what());
  }
  return "no refusal";
}

TEST(CompilerTest, TakesAnyNameAndFindsItsLines) {
  for (const char* name : {"矩阵 乘法.C", "-o.c", "@k.c"}) {
    Source source = KernelWith("\n#include \"parts/body.h\"\n", name);
    source.files["parts/body.h"] = "// \x81\x5C\r\nOKKERNEL_ASSERT(SIZE == 1);";
    const Program program = Compile(source, Arm926Target(), {.defines = {"SIZE=2"}});
    ASSERT_EQ(program.entries().size(), 1);
    const CodeAddress entry = program.entries().at("k");
    EXPECT_EQ(program.Describe({entry + 4}), "parts/body.h:2");
    EXPECT_EQ(program.Locate({entry + 4}).at(0).function, "k");
  }
}

TEST(CompilerTest, ErrorsNameTheContestantsFileAndTheCause) {
  EXPECT_THAT(Refusal(KernelWith("x = 1;")),
              StartsWith("compile_error k.c:2:28: error: 'x' undeclared"));
  EXPECT_EQ(
      Refusal(KernelWith("okk_typo(); okk_typo();")),
      "compile_error k.c:2: error: okk_typo is unknown: neither the kernel, the API nor the C "
      "library defines it");
  EXPECT_EQ(Refusal(KernelWith("bm_atomic_sum_pool(0);")),
            "compile_error k.c:2: error: bm_atomic_sum_pool: this legacy API is not supported");
  EXPECT_THAT(Refusal(KernelWith("int\u00A0a;")), HasSubstr("no-break space"));
  EXPECT_THAT(Refusal(KernelWith("time(0);")),
              HasSubstr("needs an operating system (_gettimeofday)"));
  EXPECT_EQ(Refusal({"k.c", {{"k.c", "__attribute__((constructor)) void f() { device_call(); }"}}}),
            "device_error k.c:1: device_call is not available in a constructor");
}

TEST(CompilerTest, AFailureOpensWithItsErrorWhetherOrNotThereAreWarnings) {
  for (const std::string before : {"", "#warning first", "void f(int unused) {}"}) {
    EXPECT_THAT(Refusal({"k.c", {{"k.c", before + "\nint a = b;"}}}),
                StartsWith("compile_error k.c:2:9: error: 'b' undeclared"));
  }
}

TEST(CompilerTest, SeesNoFileOfTheHost) {
  const std::string secret = testing::TempDir() + "secret.h";
  WriteFile(secret, "int secret;\n");
  const std::string include = Refusal(KernelWith("\n#include \"" + secret + "\"\n"));
  EXPECT_THAT(include, HasSubstr("secret.h: not found; a kernel can include"));
  EXPECT_THAT(Refusal(KernelWith("asm(\".incbin \\\"" + secret + "\\\"\");")),
              HasSubstr("file not found"));
  std::filesystem::remove(secret);
  EXPECT_EQ(Refusal(KernelWith("\n#include \"" + secret + "\"\n")), include);
}

TEST(CompilerTest, LimitsTheProgram) {
  const auto refusal = [](const std::string& array) {
    return Refusal(KernelWith("static " + array + "; okk_log_bytes(a, 1);"));
  };
  EXPECT_THAT(refusal("const char a[2 << 20] = {1}"),
              StartsWith("limit_exceeded the program's code"));
  EXPECT_THAT(refusal("char a[2 << 20] = {1}"),
              StartsWith("limit_exceeded the program's initialised"));
  EXPECT_THAT(refusal("char a[1 << 30]"), StartsWith("limit_exceeded the program's variables"));
  EXPECT_THAT(refusal("char a[1 << 30] = {1}"),
              StartsWith("limit_exceeded the program takes more"));
  EXPECT_EQ(refusal("char a[15 << 20]"), "no refusal");
  EXPECT_EQ(refusal("char a[8] __attribute__((section(\".mine\"))) = {1}"), "no refusal");
}

// Reaching these limits takes seconds, so the test replays what gcc 12 printed when it did.
TEST(CompilerTest, RecognisesItsTimeAndMemoryLimits) {
  for (const char* messages :
       {"arm-none-eabi-gcc: fatal error: CPU time limit exceeded signal terminated program cc1\n",
        "virtual memory exhausted: Cannot allocate memory\n",
        "\ncc1: out of memory allocating 134217728 bytes after a total of 405504 bytes\n"}) {
    EXPECT_THAT([&] { ThrowBuildFailure(messages); },
                testing::Throws<KernelError>(
                    testing::Property(&KernelError::verdict, Verdict::kLimitExceeded)))
        << messages;
  }
}

TEST(CompilerTest, TheSameSourceGivesTheSameProgram) {
  const Source source = KernelWith("okk_abort(__FILE__ __TIME__ __TIMESTAMP__, \"\");");
  const std::string code = Compile(source, Arm926Target()).image().executable.code;
  EXPECT_THAT(code, HasSubstr("k.c00:00:00Jan  1 1970"));
  EXPECT_EQ(Compile(source, Arm926Target()).image().executable.code, code);
}

TEST(CompilerTest, AKernelCannotReplaceTheLinkScripts) {
  Source source = KernelWith("");
  source.files["stubs.ld"] = source.files["target.ld"] = "nonsense";
  EXPECT_EQ(Refusal(source), "no refusal");
}

TEST(FingerprintTest, CoversTheTargetAndNoOtherDevice) {
  CompileTarget target = Arm926Target("okk_api/bm1684");
  const std::string fingerprint = ToolchainFingerprint(target);
  EXPECT_THAT(fingerprint, HasSubstr("okk_bdc_matmul"));
  EXPECT_THAT(fingerprint, testing::Not(HasSubstr("cube_")));
  target.flags.emplace_back("-O2");
  EXPECT_NE(ToolchainFingerprint(target), fingerprint);
}

TEST(FingerprintTest, FollowsTheMeaningOfEachFileButNotItsCommentsOrLayout) {
  const auto files = SdkFiles(Arm926Target("okk_api/cube"));
  ASSERT_GE(files.size(), 4);
  for (const auto& [name, text] : files) {
    auto changed = files;
    changed[name] += "\nx";
    EXPECT_NE(SdkFingerprint(changed), SdkFingerprint(files)) << name;
    if (name.ends_with(".a")) continue;
    changed[name] = "/* New. */\n";
    for (const char letter : text) changed[name] += letter == ';' ? ";  " : std::string{letter};
    EXPECT_EQ(SdkFingerprint(changed), SdkFingerprint(files)) << name;
  }
}

TEST(CompilerTest, OnlyRankedRunsRefuseAHostWithoutLandlock) {
  const auto compile_without_landlock = [] {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(landlock_create_ruleset), 0);
    seccomp_load(filter);
    Compile(KernelWith(""), Arm926Target());
    try {
      Compile(KernelWith(""), Arm926Target(), {.require_confinement = true});
    } catch (const UsageError& error) {
      std::fputs(error.what(), stderr);
      _exit(0);
    }
  };
  EXPECT_EXIT(compile_without_landlock(), testing::ExitedWithCode(0), "must confine.*Landlock");
}

TEST(CompilerTest, AKilledGraderLeavesNoProcessAndNoFile) {
  const std::filesystem::path temporary = testing::TempDir() + "killed";
  std::filesystem::create_directory(temporary);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const pid_t grader = fork();
  if (grader == 0) {
    setenv("TMPDIR", temporary.c_str(), 1);
    Refusal(KernelWith("asm(\".rept 100000; .rept 100000; .endr; .endr\");"));
    _exit(0);
  }
  while (std::filesystem::is_empty(temporary))
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  kill(grader, SIGKILL);
  int ended = 0;
  while (wait(nullptr) > 0) ++ended;
  // The grader, its waiting emulator, and its jail, which has collected the compiler.
  EXPECT_EQ(ended, 3);
  EXPECT_TRUE(std::filesystem::is_empty(temporary));
}

}  // namespace
}  // namespace okk
