#include <fmt/core.h>
#include <gmock/gmock.h>

#include <bit>
#include <boost/algorithm/string/replace.hpp>
#include <random>

#include "base/usage_error.h"
#include "testcases/framework/folder/definition.h"

namespace okk {
namespace {

using testing::HasSubstr;

const std::vector<std::string> kNames = {"a", "b", "order"};

template <class Action>
std::string RefusalOf(Action action) {
  try {
    action();
  } catch (const UsageError& error) {
    return error.what();
  }
  return "accepted";
}

int64_t ValueOf(const std::string& text) {
  return Expression(text, kNames)(std::vector<int64_t>{7, -2, 1});
}

TEST(ExpressionTest, AgreesWithPython) {
  const std::vector<std::pair<std::string, int64_t>> answers = {
      {"1 + 2 * 3", 7},      {"(1 + 2) * 3", 9},
      {"a - 2 - 3", 2},      {"a // b", -4},
      {"a / 2", 3},          {"a % b", -1},
      {"-a % 4", 1},         {"-a // 2", -4},
      {"100 / a / 2", 7},    {"a > 3 and b > 3", 0},
      {"1 or 0 and 0", 1},   {"not a == 3", 1},
      {"not 0 and 0", 0},    {"order or 0", 1},
      {"a<=7", 1},           {"min(a, b) + max(a, b)", 5},
      {"ceil_div(a, 2)", 4}, {"select(order, 1 / 0, a)", 7},
  };
  for (const auto& [text, value] : answers) EXPECT_EQ(ValueOf(text), value) << text;
}

TEST(ExpressionTest, NamesTheCauseOfARefusal) {
  const std::vector<std::array<std::string, 2>> refusals = {
      {"a +", "a number or a name is missing"},
      {"(a", "')' is missing"},
      {"a b", "an operator must come at 'b'"},
      {"c", "c is none of the integers a, b"},
      {"1.5", "must come at '.5'"},
      {"0 < a < 9", "with 'and'"},
      {"pow(a, 2)", "the functions are"},
      {"min(a)", "two values"},
      {"a % 0", "divides by zero"},
      {"select(a, 1, 2)", "no choice 7"},
      {"9223372036854775807 + 1", "64 bits"},
      {std::string(100'000, '('), "at most 500"},
  };
  for (const std::array<std::string, 2>& each : refusals)
    EXPECT_THAT(RefusalOf([&] { ValueOf(each[0]); }), HasSubstr(each[1]));
}

constexpr std::string_view kToml = R"(title = "T"
example = "8x100,scale=20"
arguments = [
  { name = "rows", type = "int32", min = 1, max = 4095 },
  { name = "columns", type = "int32" },
  { name = "scale", type = "float32" },
  { name = "axis", type = "int32", default = 1 },
]
tensors = [
  { name = "output", role = "output", type = "int8", shape = ["rows", "columns * 2"] },
  { name = "input", role = "input", type = "float32", shape = ["rows", 3], range = [-4, 4] },
]
)";

Definition Read(std::string text) {
  return ReadDefinition({.name = "p", .files = {{"problem.toml", std::move(text)}}});
}

TEST(DefinitionTest, GivesTheLineAndCauseOfAMistake) {
  const std::vector<std::array<std::string, 3>> mistakes = {
      {"title = \"T\"", "", "1: a problem needs the key title"},
      {"\"T\"", "T", "1: "},
      {"example", "exampel", "2: a problem takes title, example"},
      {"max = 4095", "max = 0", "4: max is less than min"},
      {"max = 4095", "max = 1.5", "4: max must be a whole number"},
      {"\"columns\", type", "\"Rows\", type", "5: the name Rows is taken"},
      {"\"columns\", type", "\"two words\", type", "5: the name 'two words'"},
      {"\"int8\"", "\"int64\"", "10: type must be one of float32, float16"},
      {"columns * 2", "scale * 2", "10: in \"scale * 2\", scale is none of"},
      {"\"output\", type", "\"workspace\", type", "9: no tensor has the role output"},
      {"[-4, 4]", "[4, -4]", "11: range must be two rising numbers"},
      {"[\"rows\", 3]", "[]", "11: shape must be a list of 1 to 8"},
      {"title", "devices = [\"gpu\"]\ntitle", "1: there is no device"},
      {"title", "devices = [\"bm1684\", \"910b1\"]\ntitle", "1: no kernel compiles for both"},
  };
  for (const auto& [right, wrong, cause] : mistakes) {
    const std::string text = boost::replace_first_copy(std::string(kToml), right, wrong);
    EXPECT_THAT(RefusalOf([&] { Read(text); }), HasSubstr("p/problem.toml:" + cause));
  }
}

TEST(ShapeNotationTest, CarriesFloatsExactly) {
  const ShapeNotation notation = Read(std::string(kToml)).notation;
  EXPECT_EQ(notation.Read("8 X 100, Scale=1E-5"),
            (Shape{8, 100, std::bit_cast<int32_t>(1e-5F), 1}));
  EXPECT_THAT(RefusalOf([&] { notation.Read("8x100"); }), HasSubstr("lacks scale="));
  EXPECT_THAT(RefusalOf([&] { notation.Read("8x100,scale=1e39"); }), HasSubstr("too large"));
  std::mt19937 random(1);
  for (int i = 0; i < 1000; ++i) {
    const Shape shape = {i + 1, i, static_cast<int32_t>(random() & 0xFF7FFFFF), i % 3};
    EXPECT_EQ(notation.Read(notation.Format(shape)), shape) << notation.Format(shape);
  }
}

// Anything but a value or a UsageError ends the test.
TEST(FolderFuzzTest, MutatedTextsAreReadOrRefused) {
  std::mt19937 random(1);
  const auto mutated = [&](std::string text) {
    constexpr std::string_view kLetters = "0123456789x,=:-+*/%()<> \"[]{}.abe\n\xff";
    for (unsigned edits = 1 + random() % 3; edits > 0; --edits)
      text.replace(random() % text.size(), random() % 3, 1, kLetters[random() % kLetters.size()]);
    return text;
  };
  const ShapeNotation notation = Read(std::string(kToml)).notation;
  int accepted = 0;
  for (int i = 0; i < 2000; ++i) {
    for (const std::string& refusal :
         {RefusalOf([&] { Read(mutated(std::string(kToml))); }),
          RefusalOf([&] { ValueOf(mutated("select(a > 3, min(b, 2), -(a % 4) * 3 // b)")); }),
          RefusalOf([&] { notation.Format(notation.Read(mutated("8x100,scale=20,axis=2"))); })}) {
      accepted += refusal == "accepted" ? 1 : 0;
    }
  }
  EXPECT_GT(accepted, 100);
  EXPECT_LT(accepted, 5000);
}

}  // namespace
}  // namespace okk
