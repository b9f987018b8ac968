#include "device_model/control_cpu/source/tokens.h"

#include <gtest/gtest.h>

#include <array>
#include <random>

namespace okk {
namespace {

TEST(TokensTest, LayoutAndCommentsDoNotCount) {
  EXPECT_EQ(WithoutLayout("#define F(x) (x+1)\nint f(int*a){return F(a[0])<<2;}"),
            WithoutLayout("// Why.\n\n #  define F( x ) /* one\n */ \\\n (x + 1)\n"
                          "int f(int *a) {\n  ret\\\nurn F(a[0]) << 2;  // \"\n}\n"));
}

TEST(TokensTest, MeaningDoes) {
  const std::array<std::array<const char*, 2>, 7> pairs{{
      {"#define F(x) x", "#define F (x) x"},
      {"#define A\nB", "#define A B"},
      {"a++ + b", "a + ++b"},
      {"int a", "inta"},
      {"\"a b\"", "\"a  b\""},
      {"\"/* a */\"", "\"/* b */\""},
      {"'\"' /**/ a '\"'", "'\"' /**/ b '\"'"},
  }};
  for (const auto& [one, other] : pairs) EXPECT_NE(WithoutLayout(one), WithoutLayout(other)) << one;
}

TEST(TokensTest, TakesAnyBytes) {
  const std::array<std::string, 17> pieces{"/*", "*/", "//",       "\"",   "'",   "\\",
                                           "\n", " ",  "#include", "<",    ">",   "R\"",
                                           "(",  ")",  "%:",       "\xFF", {'\0'}};
  std::mt19937 random(1);
  for (int trial = 0; trial < 20000; ++trial) {
    std::string text;
    for (int count = random() % 10; count > 0; --count) text += pieces[random() % pieces.size()];
    size_t bytes = 0;
    for (const TokenLine& line : SplitIntoTokens(text)) {
      ASSERT_FALSE(line.empty());
      for (const Token& token : line) {
        ASSERT_FALSE(token.text.empty());
        bytes += token.text.size();
      }
    }
    ASSERT_LE(bytes, text.size());
  }
}

}  // namespace
}  // namespace okk
