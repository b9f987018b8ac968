#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "base/files.h"
#include "device_model/bm1684/kit/export.h"
#include "device_model/bm1684/kit/without_dumps.h"
#include "grader/judge/kernel_dumps.h"
#include "testcases/framework/npy.h"
#include "tests/inside/small_kernel.h"

namespace okk {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using enum TensorDump::State;

TEST(DumpTest, StandsInTheLogWithUnwrittenElementsMarked) {
  const RunResult run = SmallKernel::OnBm1684(R"(LOAD(0, DIM(1, 2, 1, 3)); OKKERNEL_LOG("before");
    okk_bdc_neg(12, 12, DIM(1, 1, 1, 1), 0, 0);
    OKK_DUMP("tile", 0, DIM(1, 2, 1, 5), 0); OKKERNEL_LOG("after\n");)")
                            .Run();
  EXPECT_EQ(run.verdict, Verdict::kPass) << run.message;
  EXPECT_THAT(run.warnings, IsEmpty());
  EXPECT_EQ(run.log,
            "before\n"
            "k.c:4: tile, float32 {1, 2, 1, 5}, 0 to 5, 3 unwritten (_), 1 made from unwritten "
            "memory (?)\n"
            "  [0, 0, 0] 0 1 2 ? _\n"
            "  [0, 1, 0] 3 4 5 _ _\n"
            "after\n");
}

TEST(DumpTest, ReadsBackWhatWasLoadedInAnyLayout) {
  std::mt19937 random(3);
  std::string body;
  constexpr int kTensors = 12;
  for (int tensor = 0; tensor < kTensors; ++tensor) {
    const int n = 1 + random() % 2, c = 1 + random() % 80, h = 1 + random() % 2,
              w = 1 + random() % 3;
    const std::string stride = tensor % 2 == 0 ? "0" : fmt::format("DIM(99, 20, {}, 1)", w + 2);
    body += fmt::format(
        "okk_gdma_32bit_cpy_S2L({0}, IN, DIM({1}, {2}, {3}, {4}), {5}, 0);"
        "OKK_DUMP(\"t\", {0}, DIM({1}, {2}, {3}, {4}), {5});",
        random() % 64 * 512 * 1024 + 128 * (random() % 8), n, c, h, w, stride);
  }
  const RunResult run = SmallKernel::OnBm1684(body).Run();
  ASSERT_EQ(run.dumps.size(), kTensors) << run.message << run.log;
  for (const TensorDump& dump : run.dumps) {
    std::vector<double> expected(dump.shape[0] * dump.shape[1] * dump.shape[2] * dump.shape[3]);
    std::iota(expected.begin(), expected.end(), 0);
    EXPECT_EQ(dump.values, expected);
  }
}

TEST(DumpTest, ChangesNothingOfTheRunAndIsNoHazard) {
  const auto kernel = [](const std::string& dump) {
    // The output is updated in place, so a second run of the kernel would show.
    return SmallKernel::OnBm1684(fmt::format(R"(const dim4 shape = {{1, 8, 1, 4}};
      for (int i = 0; i < 5; ++i) {{
        okk_parallel_start(); LOAD(128 * i, &shape); {} okk_parallel_end();
      }}
      okk_gdma_32bit_cpy_S2L(0, OUT, &shape, 0, 0);
      okk_bdc_add_C(0, 0, 1, &shape, 0, 0); STORE(0, &shape);)",
                                             dump));
  };
  const SmallKernel plain = kernel("");
  const SmallKernel dumping =
      kernel("OKK_DUMP(\"x\", 128 * (i % 3), &shape, DIM(0, 32 * i, 4, 1));");
  for (const bool tolerate : {false, true}) {
    const RunResult without = plain.Run({.tolerate_hazards = tolerate});
    const RunResult with = dumping.Run({.tolerate_hazards = tolerate});
    EXPECT_EQ(with.dumps.size(), 5);
    EXPECT_EQ(with.verdict, without.verdict);
    EXPECT_EQ(with.message, without.message);
    EXPECT_EQ(with.warnings, without.warnings);
    EXPECT_EQ(with.cycles.value(), without.cycles.value());
    EXPECT_EQ(with.work, without.work);
    EXPECT_EQ(with.behaviour, without.behaviour);
    EXPECT_EQ(dumping.Output(), plain.Output());
  }
  EXPECT_EQ(dumping.Output()[0], 2);
  EXPECT_EQ(dumping.Run({.show_dumps = false}).log, "");
  EXPECT_EQ(dumping.Run({.timing_only = true}).log, "");
}

TEST(DumpTest, BadArgumentsAndFloodsAreOnlyNotes) {
  const RunResult run = SmallKernel::OnBm1684(R"(OKK_DUMP("null", 0, 0, 0);
    OKK_DUMP("far", 0x7fffc, DIM(1, 1, 1, 2), 0); OKK_DUMP(0, 2, DIM(1, 1, 1, 1), 0);
    OKK_DUMP("vast", 0, DIM(9000, 1, 1000, 1), DIM(0, 0, 0, 0));
    OKK_DUMP_AS(99, "type", 0, DIM(1, 1, 1, 1), 0);
    for (int i = 0; i < 10000; ++i) OKK_DUMP("flood", 0, DIM(1, 64, 1, 9), 0);
    OKK_DUMP("wild", 0, (dim4*)0x30000000, 0);)")
                            .Run();
  EXPECT_EQ(run.verdict, Verdict::kPass) << run.message;
  for (const char* note :
       {"k.c:2: null is not shown: shape->n is 0", "far is not shown: it takes offsets",
        "must be a multiple of 4", "vast is not shown: the dumps of a launch hold at most",
        "the type is 99", "[9749 more dumps are left out"}) {
    EXPECT_THAT(run.log, HasSubstr(note));
  }
  EXPECT_LT(run.log.size(), 100'000);
  EXPECT_THAT(run.warnings, ElementsAre(HasSubstr("k.c:7: wild pointer")));
}

TEST(DumpTest, ComesBeforeAnErrorToo) {
  const RunResult run = SmallKernel::OnBm1684(
                            "LOAD(0, DIM(1, 1, 1, 2)); OKK_DUMP(\"x\", 0, DIM(1, 1, 1, 2), 0); "
                            "LOAD(2, DIM(1, 1, 1, 1));")
                            .Run();
  EXPECT_EQ(run.verdict, Verdict::kDeviceError);
  EXPECT_THAT(run.warnings, IsEmpty());
  EXPECT_THAT(run.dumps.at(0).values, ElementsAre(0, 1));
}

TEST(DumpTest, AJudgesBuildCannotReachTheCall) {
  EXPECT_THROW(SmallKernel::OnBm1684("okk_dump_local(0, \"x\", 0, DIM(1, 1, 1, 1), 0);"),
               KernelError);
}

TEST(DumpTest, IsSavedInItsOwnTypeUnderAPlainName) {
  const RunResult run = SmallKernel::OnBm1684(R"(
    okk_gdma_8bit_set_C_local(0, (x8){.u8 = 200}, DIM(1, 1, 1, 2), 0);
    OKK_DUMP_AS(OKK_DUMP_INT8, "../a b", 0, DIM(1, 1, 1, 3), 0);
    LOAD(0, DIM(1, 1, 1, 2)); OKK_DUMP("x", 0, DIM(1, 1, 1, 2), 0);)")
                            .Run();
  const std::filesystem::path folder = testing::TempDir() + "dumps";
  SaveKernelDumps(folder, run.dumps);
  const NpyArray bytes = ReadNpy(folder / "001-___a_b.npy");
  EXPECT_EQ(bytes.type.name(), "int8");
  EXPECT_THAT(bytes.dimensions, ElementsAre(1, 1, 1, 3));
  EXPECT_THAT(bytes.data.As<int8_t>(), ElementsAre(-56, -56, 0));
  EXPECT_THAT(ReadNpy(folder / "001-___a_b.unwritten.npy").data.As<uint8_t>(),
              ElementsAre(0, 0, 1));
  EXPECT_THAT(ReadNpy(folder / "002-x.npy").data.As<float>(), ElementsAre(0, 1));
  EXPECT_FALSE(std::filesystem::exists(folder / "002-x.unwritten.npy"));
  WriteFile(folder / "mine.npy", "");
  SaveKernelDumps(folder, {});
  EXPECT_FALSE(std::filesystem::exists(folder / "002-x.npy"));
  EXPECT_TRUE(std::filesystem::exists(folder / "mine.npy"));
}

TEST(DumpTest, ShowsEachBufferOfACubeCoreAsAMatrix) {
  const RunResult run =
      SmallKernel::OnCube("core, 0", R"(OKK_DUMP("early", CUBE_IN_L0C, 0, 2, 2, 0);
    cube_gm_to_l1_nd2nz(0, IN, 20, 35, 35, 32); THEN(MTE2, MTE1);
    OKK_DUMP("l1", CUBE_IN_L1, 0, 21, 35, 32);
    cube_l1_to_l0a(0, 0, 20, 35, 32, false); cube_l1_to_l0b(0, 0, 35, 20, 32, true);
    OKK_DUMP("a", CUBE_IN_L0A, 0, 20, 35, 0); OKK_DUMP("b", CUBE_IN_L0B, 0, 35, 20, 0);
    THEN(MTE1, MAC); cube_mmad(0, 0, 0, 20, 35, 20, false);
    OKK_DUMP("c", CUBE_IN_L0C, 0, 20, 20, 0);
    OKK_DUMP("ub", CUBE_IN_UB_FP16, 0, 1, 1, 0); OKK_DUMP("far", CUBE_IN_L0A, 65536, 1, 1, 0);)")
          .Run();
  ASSERT_EQ(run.dumps.size(), 5) << run.message << run.log;
  EXPECT_THAT(run.dumps[0].states, Each(kUnwritten));
  EXPECT_EQ(run.dumps[1].place, "k.c:4 on cube core 0");
  for (int row = 0; row < 20; ++row) {
    for (int column = 0; column < 35; ++column) {
      ASSERT_EQ(run.dumps[1].values[35 * row + column], 35 * row + column);
      ASSERT_EQ(run.dumps[1].states[35 * 20 + column], kUnwritten);
      ASSERT_EQ(run.dumps[2].values[35 * row + column], 35 * row + column);
      ASSERT_EQ(run.dumps[3].values[20 * column + row], 35 * row + column);
    }
    for (int column = 0; column < 20; ++column) {
      double sum = 0;
      for (int k = 0; k < 35; ++k) sum += (35 * row + k) * (35 * column + k);
      ASSERT_EQ(run.dumps[4].values[20 * row + column], sum);
    }
  }
  EXPECT_THAT(run.log, HasSubstr("ub is not shown: a cube core has no UB"));
  EXPECT_THAT(run.log, HasSubstr("far is not shown: it ends 2 bytes past the 64 KiB of L0A"));
}

TEST(DumpTest, ShowsEachVectorCoresOwnMemoryAtNoCost) {
  const std::string load = "cube_gm_to_ub(0, IN + 32 * self->id, 1, 32, 0, 0);";
  const RunResult run =
      SmallKernel::OnCube("0, core",
                          load + "cube_barrier(); OKK_DUMP(\"x\", CUBE_IN_UB_FP16, 0, 2, 2, 32);")
          .Run();
  EXPECT_EQ(run.cycles, SmallKernel::OnCube("0, core", load + "cube_barrier();").Run().cycles);
  EXPECT_THAT(run.dumps.at(1).values, ElementsAre(16, 17, testing::IsNan(), testing::IsNan()));
  EXPECT_THAT(run.dumps.at(1).states, ElementsAre(kWritten, kWritten, kUnwritten, kUnwritten));
}

TEST(DumpTest, LeavesNoTraceInAnExportedFile) {
  std::string text = ReadFile(ResourcePath("testcases/matmul/starter.c"));
  const Source plain{"k.c", {{"k.c", text}}};
  text.insert(text.find("  okk_poll"),
              "  OKK_DUMP(\"a);\", output,\n           (&(dim4){m, 1, 1, 1}), 0);\n");
  const bm1684::KitFile file = bm1684::ExportForKit({"k.c", {{"k.c", text}}}, {}, "");
  EXPECT_EQ(file.text, bm1684::ExportForKit(plain, {}, "").text);
  EXPECT_THAT(file.warnings, IsEmpty());
}

TEST(DumpTest, OneThatAStatementNeedsLeavesAnEmptyExpression) {
  EXPECT_EQ(bm1684::WithoutDumps("{ if (a) OKK_DUMP(f(1)); else g(); OKK_DUMP_AS(2); }"),
            "{ if (a) (void)0; else g();  }");
  EXPECT_EQ(bm1684::WithoutDumps("#define SHOW(x) OKK_DUMP(x)\n"), "#define SHOW(x) (void)0\n");
  for (const char* kept :
       {"a; // OKK_DUMP(1);\n", "a; OKK_DUMP(", "#define OKK_DUMP(x) f(x)\n{ OKK_DUMP(1); }"}) {
    EXPECT_EQ(bm1684::WithoutDumps(kept), kept);
  }
}

}  // namespace
}  // namespace okk
