#include "grader/leaderboard/site/board/source_diff.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

namespace okk {
namespace {

Source OneFile(const std::string& text) { return {"k.c", {{"k.c", text}}}; }

std::string RandomLines(std::mt19937& random, size_t count, size_t kinds) {
  std::string text;
  for (size_t line = 0; line < count; ++line) text += fmt::format("{}\n", random() % kinds);
  return text;
}

// As `patch` would, and it checks every line's numbers on the way.
std::string Patched(const std::string& before, const FileDiff& diff) {
  const std::vector<std::string_view> old = SplitLines(before);
  std::string text;
  int read = 0;
  int written = 0;
  for (const std::vector<DiffLine>& hunk : diff.hunks) {
    for (const DiffLine& line : hunk) {
      for (; read + 1 < line.before; ++written) text += fmt::format("{}\n", old.at(read++));
      if (line.before != 0) {
        EXPECT_EQ(old.at(read++), line.text);
      }
      if (line.after == 0) continue;
      EXPECT_EQ(line.after, ++written);
      text += fmt::format("{}\n", line.text);
    }
  }
  while (read < std::ssize(old)) text += fmt::format("{}\n", old[read++]);
  return text;
}

int LongestCommonRun(const std::string& before, const std::string& after) {
  const std::vector<std::string_view> columns = SplitLines(after);
  std::vector<int> row(columns.size() + 1);
  for (const std::string_view line : SplitLines(before)) {
    const std::vector<int> above = row;
    for (size_t at = 0; at < columns.size(); ++at) {
      row[at + 1] = line == columns[at] ? above[at] + 1 : std::max(row[at], above[at + 1]);
    }
  }
  return row.back();
}

TEST(SourceDiff, IsTheShortestWayFromOneTextToTheOther) {
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    const std::string shared = RandomLines(random, random() % 12, 100);
    const auto version = [&] {
      return OneFile(RandomLines(random, random() % 6, 3) + shared +
                     RandomLines(random, random() % 6, 3));
    };
    const Source before = version();
    const Source after = version();
    const std::string& from = before.files.at("k.c");
    const std::string& to = after.files.at("k.c");
    const std::vector<FileDiff> diffs = CompareSources(before, after);
    ASSERT_EQ(diffs.size(), from == to ? 0 : 1);
    if (diffs.empty()) continue;
    ASSERT_EQ(Patched(from, diffs[0]), to);
    ASSERT_EQ(diffs[0].removed, std::ssize(SplitLines(from)) - LongestCommonRun(from, to));
  }
}

TEST(SourceDiff, StaysRightOrGivesUpOnLargeChanges) {
  std::mt19937 random(1);
  const Source before = OneFile(RandomLines(random, 3000, 1000));
  const Source after = OneFile(RandomLines(random, 3500, 1000));
  EXPECT_EQ(Patched(before.files.at("k.c"), CompareSources(before, after).at(0)),
            after.files.at("k.c"));
  const Source huge = OneFile(std::string(100'000, '\n'));
  EXPECT_TRUE(CompareSources(before, huge).at(0).is_too_large);
  const Source longer = OneFile(huge.files.at("k.c") + "x");
  EXPECT_EQ(CompareSources(huge, longer).at(0).hunks.at(0).size(), 4);
}

TEST(SourceDiff, PairsTheMainFilesAndTheOthersByName) {
  const Source before = {"a.c", {{"a.c", "1\n"}, {"gone.h", ""}, {"same.h", "3\r\n"}}};
  const Source after = {"b.c", {{"b.c", "2\n"}, {"a.c", "4"}, {"same.h", "3\n"}}};
  std::string told;
  for (const FileDiff& diff : CompareSources(before, after)) {
    told += fmt::format("{}>{} +{} -{}, ", diff.before, diff.after, diff.added, diff.removed);
  }
  EXPECT_EQ(told, "a.c>b.c +1 -1, >a.c +1 -0, gone.h> +0 -0, ");
}

}  // namespace
}  // namespace okk
