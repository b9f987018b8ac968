#include <gmock/gmock.h>

#include <boost/algorithm/string.hpp>

#include "grader/report/diagnostics.h"
#include "grader/report/message_text.h"
#include "tests/inside/small_kernel.h"

namespace okk {
namespace {

using testing::HasSubstr;

std::string QuotedFrom(const std::string& text, const std::string& message) {
  return KernelSource({"k.c", {{"k.c", text}}}, {}).Quoted(message);
}

TEST(MessageTest, GivesTheCauseThenTheLineThenTheArguments) {
  const RunResult run =
      SmallKernel::OnBm1684(
          "    okk_bdc_neg(2, 0, DIM(1, 2, 3, 4),  // :-(\n                0, 0);\n  okk_poll();")
          .Run();
  EXPECT_EQ(MessageText(run.message, 60),
            "  k.c:2: dst_addr is 0x2, but must be a multiple of 4\n"
            "      2 | okk_bdc_neg(2, 0, DIM(1, 2, 3, 4),  // :-(\n"
            "      3 |             0, 0);\n"
            "        = okk_bdc_neg(dst_addr=0x2, src_addr=0x0,\n"
            "            shape={1, 2, 3, 4}, dst_stride=NULL,\n"
            "            src_stride=NULL)\n");
}

TEST(MessageTest, QuotesFaultsWarningsAndBothSidesOfARace) {
  const RunResult fault = SmallKernel::OnBm1684("int unused;\nOKKERNEL_ASSERT(IN == OUT);").Run();
  EXPECT_EQ(fault.message,
            "k.c:3: assertion failed: IN == OUT\n    3 | OKKERNEL_ASSERT(IN == OUT);");
  EXPECT_THAT(fault.warnings.at(0), testing::EndsWith("]\n    2 | int unused;"));

  const std::string race =
      SmallKernel::OnCube(
          "core, 0",
          "cube_gm_to_l1(0, IN, 1, 512, 0, 0);\ncube_l1_to_l0a(0, 0, 16, 16, 16, false);")
          .Run()
          .message;
  EXPECT_THAT(race, HasSubstr("\n    3 | cube_l1_to_l0a(0, 0, 16, 16, 16, false);\nk.c:2: the "
                              "other call\n    2 | cube_gm_to_l1("));
}

TEST(MessageTest, AFileQuotesAlikeHoweverItWasSaved) {
  const std::string expected = "k.c:2: x\n    2 | f(); // 中";
  for (const char* text : {"a;\n\tf(); // 中\n",
                           "\xEF\xBB\xBF"
                           "a;\r\n  f(); // 中\r\n",
                           "a;\nf(); // \xD6\xD0"}) {
    EXPECT_EQ(QuotedFrom(text, "k.c:2: x"), expected);
  }
}

TEST(MessageTest, QuotesNothingThatItCannotPlace) {
  for (const char* message :
       {"k.c:3: x", "k.c:0: x", "k.c:99999999999: x", "k.cc:1: x", "k.c", ""}) {
    EXPECT_EQ(QuotedFrom("a;\nb;\n", message), message);
  }
  EXPECT_EQ(QuotedFrom("#line 2\nb;\n", "k.c:2: x"), "k.c:2: x");
}

TEST(MessageTest, AKernelCannotMakeItsQuotesLong) {
  std::string text;
  std::string message;
  for (int line = 0; line < 100; ++line) {
    text.append("f(").append(1000, 'x').append("\n");
    message += "k.c:1: x\n";
  }
  EXPECT_LT(QuotedFrom(text, message).size(), message.size() + 4000);
}

TEST(MessageTest, WrappingFitsEveryWidthAndLosesNoWord) {
  const std::string message = SmallKernel::OnBm1684(
                                  "okk_parallel_start(); LOAD(0, DIM(1, 1, 1, 8)); /* 宽 字符 */ "
                                  "okk_bdc_neg(128, 0, DIM(1, 1, 1, 8), 0, 0);")
                                  .Run()
                                  .message;
  const auto letters = [](std::string text) {
    std::erase_if(text, boost::is_any_of(" \n|"));
    return text;
  };
  ASSERT_THAT(message, HasSubstr("race"));
  for (int width = 60; width < 200; ++width) {
    const std::string text = MessageText(message, width);
    EXPECT_EQ(letters(text), letters(message));
    std::vector<std::string> lines;
    for (const std::string& line : boost::split(lines, text, boost::is_any_of("\n"))) {
      ASSERT_LE(DisplayWidth(line), width) << line;
    }
  }
}

TEST(MessageTest, ACompilersColumnsStayAndControlCharactersDoNot) {
  const std::string line = std::string(70, 'x') + " and then some more\x1b";
  const auto shown = [&](Verdict verdict) {
    return Paint(DiagnosticsListing({{.verdict = verdict, .message = line}}), Colour::kOff);
  };
  EXPECT_THAT(shown(Verdict::kCompileError), HasSubstr("and then some more\\x1b"));
  EXPECT_THAT(shown(Verdict::kDeviceError), HasSubstr("and\n    then some more\\x1b"));
}

}  // namespace
}  // namespace okk
