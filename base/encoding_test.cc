#include "base/encoding.h"

#include <gtest/gtest.h>

#include <array>
#include <random>

namespace okk {
namespace {

using namespace std::string_literals;

TEST(EncodingTest, EveryWayOfSavingGivesTheSameText) {
  // In GBK the last character of the comment ends in 0x5C, a backslash.
  const std::string clean = "//乘乗\nx\n";
  for (const std::string& saved :
       {clean, "\xEF\xBB\xBF//乘乗\r\nx\r\n"s, "//乘乗\rx\r"s, "//\xB3\xCB\x81\x5C\r\nx\r\n"s,
        "\xFF\xFE/\0/\0\x58\x4E\x57\x4E\r\0\n\0x\0\n\0"s,
        "\xFE\xFF\0/\0/\x4E\x58\x4E\x57\0\n\0x\0\n"s}) {
    EXPECT_EQ(DecodeText(saved).text, clean);
  }
  EXPECT_EQ(DecodeText("// caf\xE9\n").text, "// caf\xE9\n");
}

TEST(EncodingTest, AnyMixOfUtf8AndGbkLinesReadsAsMeant) {
  // Each in UTF-8, then in GBK.
  const std::array<std::array<std::string, 2>, 5> lines{{
      {"// 乘\n", "// \xB3\xCB\n"},
      {"// 乗\n", "// \x81\x5C\n"},
      {"/* 乘 */ \\\n", "/* \xB3\xCB */ \\\r\n"},
      {"s = \"乗\";\n", "s = \"\x81\x5C\";\n"},
      {"x;\n", "x;\n"},
  }};
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    std::string meant = "// 矩\n";  // It is no GBK, so the file is read line by line.
    std::string saved = meant;
    for (int count = 0; count < 6; ++count) {
      const auto& line = lines[random() % lines.size()];
      const int encoding = random() % 2;
      meant += line[0];
      saved += line[encoding];
    }
    ASSERT_EQ(DecodeText(saved).text, meant);
  }
}

TEST(EncodingTest, NamesALineThatCanBeReadInTwoWays) {
  const std::string mixed = "// 矩\n// \xB3\xCB\n";
  EXPECT_EQ(DecodeText(mixed).ambiguous_line, 0);
  EXPECT_EQ(DecodeText(mixed + "// 矩\\\nx\n").ambiguous_line, 3);
  EXPECT_EQ(DecodeText(mixed + "\n// 矩 \x81\x5C \nx\n").ambiguous_line, 4);
}

TEST(EncodingTest, CleaningAgainChangesNothing) {
  const std::array<std::string, 9> pieces{"矩", "\x81", "\xB3", "\\", "\n", "\r", " ", "a", "\xFF"};
  std::mt19937 random(2);
  for (int trial = 0; trial < 5000; ++trial) {
    std::string bytes;
    for (int count = random() % 12; count > 0; --count) bytes += pieces[random() % pieces.size()];
    const CleanText once = DecodeText(bytes);
    const CleanText twice = DecodeText(once.text);
    ASSERT_EQ(twice.ambiguous_line, once.ambiguous_line) << testing::PrintToString(bytes);
    ASSERT_EQ(twice.text, once.text) << testing::PrintToString(bytes);
  }
}

}  // namespace
}  // namespace okk
