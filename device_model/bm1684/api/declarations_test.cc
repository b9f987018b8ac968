// The shipped headers against the handlers, and the limits of the element-by-element calls.

#include <gtest/gtest.h>

#include <algorithm>

#include "device_model/bm1684/api/api.h"
#include "device_model/bm1684/api/lower_for_test.h"
#include "device_model/control_cpu/compiler/compile_for_test.h"

namespace okk::bm1684 {
namespace {

constexpr char kEmptyKernel[] =
    "void kernel(const void* args) {}\nOKKERNEL_FUNC_REGISTER(kernel);\n";

// The message, or nothing if the action succeeds.
template <class Action>
std::string ErrorOf(Action action) {
  try {
    action();
    return "";
  } catch (const KernelError& error) {
    return error.what();
  }
}

std::string CompileError(const std::string& text) {
  return ErrorOf([&] { CompileForTest(text, OkkTarget()); });
}

TEST(DeclarationsTest, EveryDeclaredCallHasAHandlerOrAGuestDefinition) {
  const std::vector<Declaration>& declarations = OkkApi().declarations();
  ASSERT_EQ(declarations.size(), 137);  // So that none escapes the parser.
  std::string uses;
  for (const Declaration& declaration : declarations) uses += "used = " + declaration.name + ";";
  const auto kernel = [](const std::string& body) {
    return "#include \"okk.h\"\nvoid okk_undefined(void);\nvoid* volatile used;\n"
           "void kernel(const void* args) {" +
           body + "}\nOKKERNEL_FUNC_REGISTER(kernel);\n";
  };
  EXPECT_EQ(CompileError(kernel(uses)), "");
  EXPECT_NE(CompileError(kernel("used = okk_undefined;")), "");
}

TEST(DeclarationsTest, EveryHandlerTakesTheDeclaredParameters) {
  const std::vector<Declaration>& declarations = OkkApi().declarations();
  for (const CallLayout& layout : OkkApi().layouts()) {
    SCOPED_TRACE(layout.name);
    const auto declaration = std::ranges::find(declarations, layout.name, &Declaration::name);
    ASSERT_NE(declaration, declarations.end());
    ASSERT_EQ(layout.parameters.size(), declaration->parameters.size());
    for (size_t i = 0; i < layout.parameters.size(); ++i) {
      const std::string& name = declaration->parameters[i];
      const bool is_pointer = layout.parameters[i].kind == ParameterLayout::Kind::kPointer;
      if (name.ends_with("_addr")) {
        EXPECT_FALSE(is_pointer) << name;
      } else if (name.ends_with("shape") || (name.ends_with("stride") && name != "row_stride")) {
        EXPECT_TRUE(is_pointer) << name;
      }
    }
  }
}

TEST(DeclarationsTest, LegacyHeadersCompileUntilTheyAreUsed) {
  const std::string includes = "#include \"bm_atomic.h\"\n#include \"bmlib_runtime.h\"\n";
  EXPECT_EQ(CompileError(includes + kEmptyKernel), "");
  for (const char* use : {"SumPoolParam pool;", "bm_local_exp(NULL);", "bm_flush(0);"}) {
    const std::string error = CompileError(includes + "void f() {" + use + "}\n" + kEmptyKernel);
    EXPECT_NE(error.find("API is not supported"), std::string::npos) << error;
  }
}

TEST(DeclarationsTest, CallsPastTheirLimitsNameTheArgument) {
  const Dim4 shape{4, 2, 3, 5};
  const auto null = std::nullopt;
  const std::string packed = "fixed_point_packed_";
  const TestArgument one{false, 1};
  const struct {
    std::string call;
    std::vector<TestArgument> arguments;
    std::string message;
  } mistakes[] = {
      {"add", {0, 2, 0, shape, null, null, null}, "src0_addr is 0x2, but must be a multiple of 4"},
      {"relu", {0, 0, Dim4{1, 4096, 1, 1}, null, null}, "shape->c is 4096"},
      {"relu", {0, 0, Dim4{1, 1, 0, 1}, null, null}, "shape->h is 0"},
      {"sqrt", {0, 64, shape}, "src_addr is 0x40, but must be a multiple of 128"},
      {"taylor_exp", {0, 0, shape, 65}, "num_series is 65"},
      {"exp_tunable", {0, 4096, 8192, shape, 0}, "num_series is 0"},
      {"exp", {0, 0, 4096, shape}, "dst_addr must differ from src_addr"},
      {"tanh", {0, 4096, 4096, shape}, "work_addr must differ from src_addr"},
      {"sigmoid", {0, 4096, 0, shape}, "work_addr must differ from dst_addr"},
      {"int8_to_fp32", {0, 4096, 0, shape, 1, 1}, "work_addr must differ from dst_addr"},
      {"equal_select", {0, one, {true, 0}, one, one, shape}, "dst_addr must differ from src1"},
      {"32bit_logical_shift_C", {0, 0, 33, shape, null, null}, "C is 33"},
      {"conv2d",
       {0, 4, 8, 0, shape, 1, 1, 1, null, shape, 0, 0, null, TestArgument::Null(2),
        TestArgument::Null(2)},
       "input_addr without input_stride is 0x4"},
      {packed + "add", {0, kNpuBytes, 0, shape, null, null, null, 31, 0}, "src0_addr is on NPU 1"},
      {packed + "add", {0, 0, 0, shape, null, null, null, 31, 32}, "rshift is 32"},
      {packed + "add", {0, 0, 0, shape, null, null, null, 25, 0}, "unsigned exactly if"},
      {packed + "sub", {0, 0, 0, shape, null, null, null, 9, 0}, "a signed result"},
      {packed + "mul", {0, 0, 0, shape, null, null, null, 22, 0}, "8-bit sources"},
      {packed + "max", {0, 0, 0, shape, null, null, null, 23}, "the same type"},
      {packed + "add", {0, 0, 0, shape, null, null, null, 23, 0}, "from its 8-bit sources"},
      {packed + "add", {0, 0, 0, shape, null, Dim4{0, 0, -1, 1}, null, 31, 0}, "negative stride"},
      {packed + "add_C", {0, 0, 128, shape, null, null, 31, 0}, "C is 128"},
      {packed + "mac", {0, 0, 0, shape, null, null, null, 1, 23, 15, 0}, "lshift is 15"},
      {packed + "mac", {0, 0, 0, shape, null, null, null, 1, 1, 0, 0}, "is_origin_dst_signed"},
      {packed + "16bit_logical_shift_C", {0, 0, -17, shape, null, null}, "C is -17"},
      {packed + "16bit_mul_8bit", {0, 0, 0, 0, shape, null, null, null, null, 5, 0}, "mul_type"},
  };
  for (const auto& mistake : mistakes) {
    const std::string error = ErrorOf([&] { Lower("okk_bdc_" + mistake.call, mistake.arguments); });
    EXPECT_NE(error.find(mistake.message), std::string::npos) << mistake.call << ": " << error;
  }
}

}  // namespace
}  // namespace okk::bm1684
