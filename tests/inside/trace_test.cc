#include <gmock/gmock.h>

#include <boost/algorithm/string/replace.hpp>

#include "grader/judge/judge.h"
#include "tests/inside/small_kernel.h"

namespace okk {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

TEST(TraceTest, FollowsCopiesBackToTheCallThatComputed) {
  const SmallKernel kernel = SmallKernel::OnBm1684(R"(LOAD(0, DIM(1, 3, 1, 4));
    okk_bdc_neg(128, 0, DIM(1, 3, 1, 4), 0, 0);
    okk_bdc_relu(128, 0, DIM(1, 1, 1, 4), 0, 0);
    okk_gdma_32bit_cpy_L2L(256, 128, DIM(1, 3, 1, 4), 0, 0);
    okk_bdc_neg(128, 0, DIM(1, 3, 1, 4), 0, 0);
    STORE(256, DIM(1, 3, 1, 4));)");
  EXPECT_EQ(kernel.TraceOfByte(4 * 9),
            "k.c:7: this call stores it, from offset 0x104 of NPU 2 in local memory\n"
            "    7 | STORE(256, DIM(1, 3, 1, 4));\n"
            "      = okk_gdma_32bit_cpy_L2S(dst_addr=0x105100000, src_addr=0x100, shape={1, 3, 1, "
            "4}, dst_stride=NULL, src_stride=NULL)\n"
            "k.c:3: this call computes it, as element {0, 2, 0, 1} of the destination\n"
            "    3 | okk_bdc_neg(128, 0, DIM(1, 3, 1, 4), 0, 0);\n"
            "      = okk_bdc_neg(dst_addr=0x80, src_addr=0x0, shape={1, 3, 1, 4}, dst_stride=NULL, "
            "src_stride=NULL)");
  EXPECT_THAT(kernel.TraceOfByte(4 * 3), HasSubstr("k.c:4: this call computes it"));
  EXPECT_EQ(kernel.TraceOfByte(4 * 12), "");
  EXPECT_EQ(kernel.Run().trace, "");
}

// Each element of the input is its own index, so the output says where it came from.
TEST(TraceTest, AgreesWithTheDataOnWhereACopyCameFrom) {
  const SmallKernel kernel = SmallKernel::OnBm1684(R"(LOAD(0x100000, DIM(2, 70, 2, 3));
    okk_bdc_32bit_or(0x101000, 0x100000, 0x100000, DIM(2, 70, 3, 2), DIM(64, 32, 2, 1), DIM(64, 32, 1, 3), DIM(64, 32, 1, 3));
    okk_gdma_32bit_cpy_L2S(okk_l2_sram_start_addr(), 0x101000, DIM(2, 70, 3, 2), DIM(6, 12, 2, 1), 0);
    okk_gdma_32bit_cpy_S2S(OUT, okk_l2_sram_start_addr(), DIM(1, 1, 1, 840), 0, 0);
    okk_gdma_32bit_cpy_S2S(OUT, IN, DIM(1, 1, 5, 2), DIM(0, 0, 0, 1), 0);)");
  ASSERT_EQ(kernel.Run().message, "");
  const std::vector<float> output = kernel.Output();
  for (int index = 0; index < 840; index += index < 8 ? 1 : 37) {
    EXPECT_THAT(kernel.TraceOfByte(4 * index),
                HasSubstr(fmt::format("(byte {} of \"in\"), and no call computes on it",
                                      4 * output[index])));
  }
}

TEST(TraceTest, NamesConstantsAndTheCpu) {
  const SmallKernel kernel =
      SmallKernel::OnBm1684(R"(okk_bdc_32bit_set_C(0, (x32){0}, DIM(1, 1, 1, 2), 0); okk_poll();
    *(volatile float*)okk_local_mem_addr(0, 4) = 1;
    STORE(0, DIM(1, 1, 1, 2));)");
  EXPECT_THAT(kernel.TraceOfByte(0), HasSubstr("\nk.c:2: this call sets it to a constant"));
  EXPECT_THAT(kernel.TraceOfByte(4), HasSubstr("\nk.c:3: the CPU stores it here"));
}

TEST(TraceTest, FollowsAnElementFromCoreToCore) {
  const SmallKernel kernel = SmallKernel::OnCube("0, core", R"(if (self->id == 1) {
      cube_gm_to_ub(0, IN, 16, 64, 64, 64); THEN(MTE2, VEC);
      cube_vec_transpose(2048, 0, 16, 32, 64, 32);
      cube_vec_mac(4096, 0, 0, 2, 16, 64, false);
      cube_vec_cast(2048, 4096, 16); THEN(VEC, MTE3);
      cube_ub_to_gm(CUBE_WORKSPACE, 2048, 1, 1024, 0, 0); }
    cube_barrier(); if (cube_property(CUBE_CORES) && self->id == 1) return;
    cube_gm_to_ub(64, CUBE_WORKSPACE, 1, 1024, 0, 0); THEN(MTE2, MTE3);
    cube_ub_to_gm(OUT, 64, 1, 1088, 0, 0);)");
  EXPECT_THAT(kernel.TraceOfByte(2 * 5),
              AllOf(StartsWith("k.c:10: this call stores it, from byte 74 of UB\n"),
                    HasSubstr("row_bytes=1088, src_stride=0, dst_stride=0) on vector core "
                              "0\nk.c:5: this call computes it, as element 5 of dst"),
                    HasSubstr("accumulate=false) on vector core 1")));
  EXPECT_THAT(
      kernel.TraceOfByte(2 * (16 * 20 + 3)),
      HasSubstr(fmt::format("k.c:3: this call copies it from byte {} of in", 2 * (32 * 3 + 20))));
  EXPECT_THAT(
      kernel.TraceOfByte(1024),
      StartsWith("k.c:10: this call copies it from byte 1088 of UB, which the kernel has not"));
  EXPECT_EQ(kernel.TraceOfByte(1088), "");
}

// The starter, with one piece of its text changed.
CaseResult GradeChanged(const std::string& problem, const std::string& shape,
                        const std::string& from, const std::string& to) {
  std::string text = FindProblem(problem).StarterKernel();
  boost::replace_first(text, from, to);
  GradeOptions options;
  options.cases = [&](const Problem& each) { return std::vector{each.ParseShape(shape)}; };
  return Grade({{"k.c", {"k.c", {{"k.c", text}}}}}, options).at(0);
}

TEST(TraceTest, AWrongAnswerNamesBothLines) {
  const CaseResult npu =
      GradeChanged("matmul", "8x16x96", "m, k, n, columns", "m, k - 1, n, columns");
  EXPECT_EQ(npu.verdict, Verdict::kWrongAnswer);
  EXPECT_THAT(npu.message,
              AllOf(HasSubstr("\nWhere output[0, 0] came from:\nk.c:44: this call stores it"),
                    HasSubstr("\nk.c:42: this call computes it, as row 0, column 0"),
                    HasSubstr("left_cols=15")));

  const CaseResult cube =
      GradeChanged("cube_matmul", "40x32x40", "k > 0);", "k > 0 && row + column < 48);");
  EXPECT_EQ(cube.verdict, Verdict::kWrongAnswer);
  EXPECT_THAT(
      cube.message,
      AllOf(HasSubstr(
                "\nWhere c[16, 32] came from:\nk.c:41, called from k.c:48: this call stores it"),
            HasSubstr("\nk.c:37, called from k.c:48: this call computes it, as row 0, column 0"),
            HasSubstr("m=16, k=16, n=8, accumulate=false) on cube core 0")));
}

TEST(GradingTest, QuotesLinesAndSavesDumpsButShowsNoneWhenRanked) {
  std::string text = FindProblem("matmul").StarterKernel();
  boost::replace_first(text, "okk_poll();", "OKK_DUMP(\"sum\", output, (&(dim4){1, 1, 1, 2}), 0);");
  GradeOptions options;
  options.cases = [](const Problem& each) { return std::vector{each.ParseShape("8x16x96")}; };
  options.dump_directory = testing::TempDir() + "graded";
  const CaseResult local = Grade({{"k.c", {"k.c", {{"k.c", text}}}}}, options).at(0);
  EXPECT_THAT(local.message, HasSubstr("\n   44 | okk_gdma_32bit_matrix_L2S(param->output_addr"));
  EXPECT_THAT(local.log, StartsWith("k.c:45: sum, float32 {1, 1, 1, 2}"));
  EXPECT_TRUE(
      std::filesystem::exists(*options.dump_directory / "matmul-8x16x96/dumps-k.c/001-sum.npy"));
  options.ranked = true;
  EXPECT_EQ(Grade({{"k.c", {"k.c", {{"k.c", text}}}}}, options).at(0).log, "");
  options.show_dumps = true;
  EXPECT_EQ(Grade({{"k.c", {"k.c", {{"k.c", text}}}}}, options).at(0).log, local.log);
}

TEST(TraceTest, WhatWasNeverStoredHasNoLine) {
  const CaseResult result = GradeChanged("matmul", "8x16x96", "output, m, n,", "output, m - 1, n,");
  EXPECT_THAT(result.message, AllOf(HasSubstr("96 never written"), Not(HasSubstr("came from"))));
}

}  // namespace
}  // namespace okk
