#include <gtest/gtest.h>

#include <array>
#include <functional>

#include "base/usage_error.h"
#include "testcases/framework/cases_csv.h"
#include "testcases/framework/statement.h"
#include "testcases/problems.h"

namespace okk {
namespace {

void ExpectRefusal(const std::function<void()>& action, const std::string& cause) {
  try {
    action();
    ADD_FAILURE() << "accepted, despite: " << cause;
  } catch (const UsageError& error) {
    EXPECT_NE(std::string(error.what()).find(cause), std::string::npos) << error.what();
  }
}

TEST(ProblemTest, EveryFolderIsComplete) {
  for (const Problem* problem : AllProblems()) {
    SCOPED_TRACE(problem->name());
    EXPECT_EQ(&FindProblem(problem->name()), problem);
    for (const std::string& text : {StatementOf(*problem), problem->StarterKernel()}) {
      EXPECT_NE(text.find(problem->name() + "_contest"), std::string::npos);
    }
    EXPECT_GT(problem->LeastWork(problem->ParseShape(problem->ExampleShape()).shape).bytes, 0);
    for (const Case& each : problem->Cases()) {
      EXPECT_EQ(problem->ParseShape(problem->FormatShape(each.shape)).shape, each.shape);
    }
  }
  ExpectRefusal([] { FindProblem("gemm"); }, "the problems are matmul, conv2d");
  ExpectRefusal([] { ParseRules("2023"); }, "strict or 2022");
}

TEST(ProblemTest, TheTwoContestsHave105CasesWithRecords) {
  size_t records = 0;
  for (const Problem* problem : AllProblems()) {
    for (const Case& each : problem->Cases()) records += each.silicon_record_us > 0;
  }
  EXPECT_EQ(records, 105);
}

TEST(ProblemTest, ReadsShapesAsPeopleTypeThem) {
  const Case typed = FindProblem("matmul").ParseShape("2 X 3x4 ");
  EXPECT_EQ(typed.name, "2 X 3x4 ");
  EXPECT_EQ(typed.shape, (Shape{2, 3, 4}));
  const Problem& conv = FindProblem("conv2d");
  const Shape shape = conv.ParseShape("1x2x3x40x50, Stride=2, kernel=7x1,pad=3x0").shape;
  EXPECT_EQ(shape, (Shape{1, 2, 3, 40, 50, 7, 1, 3, 3, 0, 0, 2, 2, 1, 1}));
  EXPECT_EQ(conv.FormatShape(shape), "1x2x3x40x50,kernel=7x1,pad=3x3x0x0,stride=2");
}

TEST(ProblemTest, RefusesABadShapeWithItsCause) {
  const std::vector<std::array<std::string, 3>> refusals = {
      {"matmul", "", "needs 3 sizes, not 0"},
      {"transpose", "2x3x4x5,order=0x1x2x2", "each of the axes"},
      {"transpose", "2x3x4x5,axes=1", "is not order="},
      {"reduce_sum", "2x3x4x5", "it lacks axes="},
      {"reduce_sum", "2x3x4x5,axes=2x1", "must rise"},
      {"reduce_sum", "2x3x4x5,axes=0x1x2x3x3", "cannot take 5 values"},
      {"avg_pool", "1x1x4x4,kernel=2,pad=2", "wholly off the image"},
      {"avg_pool", "1x1x200x200,kernel=200", "the limit is 16384"},
      {"matmul", "2x3", "needs 3 sizes, not 2"},
      {"matmul", "2x3x", "'' is not"},
      {"matmul", "2x-3x4", "left_cols is -3"},
      {"matmul", "2x3x99999999999", "not a 32-bit integer"},
      {"matmul", "4000000x4000000x4000000", "GiB"},
      {"matmul", "8192x8192x8192", "multiply-adds"},
      {"softmax", "262144x32768x262144x262144", "GiB"},
      {"conv2d", "65535x65535x65535x65535x65535", "GiB"},
      {"conv2d", "1x2x3x4", "open with 5 sizes"},
      {"conv2d", "1x1x1x4x4,kernel=3,dilation=2", "spans 5 pixels"},
      {"depthwise", "1x1x4x4,stride=0", "stride_h is 0"},
      {"depthwise", "1x1x4x4,pad=1x2x3", "pad cannot take 3 values"},
      {"depthwise", "1x1x4x4,groups=2", "'groups=2' is none of"},
  };
  for (const std::array<std::string, 3>& refusal : refusals) {
    ExpectRefusal([&] { FindProblem(refusal[0]).ParseShape(refusal[1]); }, refusal[2]);
  }
}

TEST(ProblemTest, ReadsCasesAsASpreadsheetSavesThem) {
  const std::vector<Case> cases =
      ReadCasesCsv(FindProblem("softmax"),
                   "\xEF\xBB\xBF\"case\",n,C,H,W,silicon_record_us\r\n\r\n0, "
                   "1,\"2\",3,4,5.5\r\n,,,,,\r\n1,1,1,1,1,");
  ASSERT_EQ(cases.size(), 2);
  EXPECT_EQ(cases[0].shape, (Shape{1, 2, 3, 4}));
  EXPECT_EQ(cases[0].silicon_record_us, 5.5);
  EXPECT_EQ(cases[1].silicon_record_us, std::nullopt);
}

TEST(ProblemTest, TakesColumnsInAnyOrderAndSkipsOthers) {
  EXPECT_EQ(ReadCasesCsv(FindProblem("softmax"), "W,remarks,H,C,N,case\n4,x,3,2,1,7").at(0).shape,
            (Shape{1, 2, 3, 4}));
}

TEST(ProblemTest, RefusesBadCasesWithTheirLine) {
  const std::vector<std::array<std::string, 2>> refusals = {
      {"case,N,H,W\n0,1,1,1", "line 1: there is no column C"},
      {"case,N,C,H,D\n0,1,1,1,1", "line 1: the column 'd' is none of case, N, C"},
      {"case,N,C,H,W\nfirst,1,1,1,1", "line 2: a case needs a number"},
      {"case,N,C,H,W\n", "no cases"},
      {"case,N,C,H,W\n0,1,1,1", "line 2: it has 4 columns"},
      {"case,N,C,H,W\n0,1,1,1,1\n0,1,1,1,1", "line 3: case 0 is listed twice"},
      {"case,N,C,H,W\n0,1,0,1,1", "line 2: C is 0"},
      {"case,N,C,H,W,silicon_record_us\n0,1,1,1,1,nan", "not a number"},
  };
  for (const std::array<std::string, 2>& refusal : refusals) {
    ExpectRefusal([&] { ReadCasesCsv(FindProblem("softmax"), refusal[0]); }, refusal[1]);
  }
}

TEST(ProblemTest, TakesOtherSignsBetweenTheSizes) {
  const Problem& matmul = FindProblem("matmul");
  for (const char* text :
       {"64*128*96", "64,128,96", "64×128×96", "64 X 128 x 96", "64, 128, 96", "64，128，96"}) {
    EXPECT_EQ(matmul.ParseShape(text).shape, (Shape{64, 128, 96})) << text;
  }
  for (const char* thousands : {"1,024x512", "1,024,512", "1,024x512x3", "2x1,500"}) {
    EXPECT_THROW(matmul.ParseShape(thousands), UsageError) << thousands;
  }
  const Problem& conv2d = FindProblem("conv2d");
  EXPECT_EQ(conv2d.ParseShape("2,8,16,28,28, kernel=3*1,pad=1").shape,
            conv2d.ParseShape("2x8x16x28x28,kernel=3x1,pad=1").shape);
  EXPECT_EQ(FindProblem("cube_matmul").ParseShape("1,2,3:RC").shape, (Shape{1, 2, 3, 0, 1}));
}

TEST(ProblemTest, TakesADecimalCommaUnlessItMayMarkThousands) {
  const auto record = [](const std::string& cell) {
    return ReadCasesCsv(FindProblem("rgb2bgr"), "case;size;silicon_record_us\n0;8;" + cell)[0]
        .silicon_record_us;
  };
  EXPECT_EQ(record("410,5"), 410.5);
  ExpectRefusal([&] { record("1,233"); }, "line 2: the comma in '1,233' may mark thousands");
  ExpectRefusal([&] { record("1,233.5"); }, "not a number");
}

}  // namespace
}  // namespace okk
