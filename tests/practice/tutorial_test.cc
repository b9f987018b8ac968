// Follows docs/contestant/tutorial.md as a reader would. Its `diff` blocks are edits to mine.c, its
// `sh` blocks are commands, and a `text` block quotes what the last command printed.

#include <gmock/gmock.h>

#include <cmath>
#include <iterator>
#include <regex>
#include <sstream>

#include "base/files.h"
#include "tests/run_grader.h"

namespace okk {
namespace {

using Words = std::vector<std::string>;

struct Block {
  std::string language;
  std::vector<std::string> lines;
};

std::vector<Block> CodeBlocks(const std::string& page) {
  std::vector<Block> blocks;
  std::istringstream lines(page);
  bool inside = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("```")) {
      if (!inside) blocks.push_back({line.substr(3)});
      inside = !inside;
    } else if (inside) {
      blocks.back().lines.push_back(line);
    }
  }
  return blocks;
}

Words WordsOf(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

// Cycles depend a little on the cross-compiler, and so do the times and shares that follow from
// them. Such a figure has a comma, a point or a percent sign. Any other word must match exactly.
bool Agrees(const std::string& printed, const std::string& quoted) {
  static const std::regex figure(R"(\(?(\d+[,.][,.\d]*\d|\d+(?=%))([x%]?[),.]*))");
  std::smatch a;
  std::smatch b;
  if (!std::regex_match(printed, a, figure) || !std::regex_match(quoted, b, figure))
    return printed == quoted;
  const auto value = [](std::string digits) {
    std::erase(digits, ',');
    return std::stod(digits);
  };
  const double rounding = b[2].str().starts_with('%') ? 1 : 0;
  return a[2] == b[2] && std::abs(value(a[1]) - value(b[1])) <= 0.03 * value(b[1]) + rounding;
}

// The quote may leave out lines, wrap them elsewhere, and put ... for words.
bool Quotes(const std::vector<std::string>& quote, const std::string& output) {
  const Words printed = WordsOf(output);
  auto place = printed.begin();
  for (const std::string& line : quote) {
    const Words words = WordsOf(line);
    for (auto first = words.begin(); first != words.end();) {
      const auto last = std::find(first, words.end(), "...");
      place = std::search(place, printed.end(), first, last, Agrees);
      if (printed.end() - place < last - first) return false;
      place += last - first;
      first = last == words.end() ? last : last + 1;
    }
  }
  return true;
}

void ApplyEdit(const std::vector<std::string>& diff, const std::filesystem::path& file) {
  std::string before;
  std::string after;
  for (const std::string& line : diff) {
    const std::string text = line.empty() ? line : line.substr(1);
    if (!line.starts_with('+')) before.append(text).append("\n");
    if (!line.starts_with('-')) after.append(text).append("\n");
  }
  std::string source = ReadFile(file);
  const size_t at = source.find(before);
  ASSERT_NE(at, std::string::npos) << "the kernel lacks:\n" << before;
  ASSERT_EQ(at, source.rfind(before)) << "the kernel has twice:\n" << before;
  WriteFile(file, source.replace(at, before.size(), after));
}

TEST(TutorialTest, AQuoteMayBeShortenedButNotWrong) {
  const std::string output = "mine.c:7: pass  100,000 cycles (40%),\n1.50x the bound";
  EXPECT_TRUE(Quotes({"mine.c:7: pass 102,000 ... (41%), 1.52x", "bound"}, output));
  for (const char* wrong : {"mine.c:8:", "fail", "pass 104,000", "(44%),", "1.60x", "bound pass"})
    EXPECT_FALSE(Quotes({wrong}, output)) << wrong;
}

TEST(TutorialTest, EveryStepGivesWhatThePageSays) {
  const std::filesystem::path folder = std::filesystem::path(testing::TempDir()) / "tutorial";
  std::filesystem::create_directories(folder);
  const std::vector<Block> blocks =
      CodeBlocks(ReadFile(ResourcePath("tests/practice/tutorial.md")));
  ASSERT_GT(blocks.size(), 20);
  std::string output;
  for (size_t i = 0; i < blocks.size() && !HasFatalFailure(); ++i) {
    const auto& [language, lines] = blocks[i];
    SCOPED_TRACE(testing::PrintToString(lines));
    if (language == "diff") {
      ApplyEdit(lines, folder / "mine.c");
    } else if (language == "text") {
      EXPECT_TRUE(Quotes(lines, output)) << "The command printed:\n" << output;
    } else {
      ASSERT_EQ(language, "sh");
      // A command may fail only where the page shows it failing.
      const bool fails = i + 1 < blocks.size() && blocks[i + 1].lines.at(0).ends_with("_error");
      for (const std::string& command : lines) {
        const Words words = WordsOf(command);
        ASSERT_EQ(words.at(0), "okk-grader");
        const GraderRun run = RunGrader({words.begin() + 1, words.end()},
                                        {"BUILD_WORKING_DIRECTORY=" + folder.string()});
        output = run.out + run.err;
        EXPECT_EQ(run.status, fails ? 1 : 0) << output;
      }
    }
  }
}

}  // namespace
}  // namespace okk
