#include "grader/report/document.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "grader/report/document_page.h"
#include "grader/report/plot.h"

namespace okk {
namespace {

using testing::IsNotSubstring;
using testing::IsSubstring;

// `text` is in every place that takes some.
Document DocumentFullOf(const std::string& text) {
  const Plot plot = {text, text, text, {100, 100}, {{text}}, {{1, 1, 0, text}}, std::identity()};
  return {text,
          {{.heading = text,
            .notes = {text},
            .items = {{text, text}},
            .chart = {.caption = text, .series = {text}, .rows = {{text, {{0, 1, text}}, text}}},
            .picture = DrawPlot(plot).Markup(),
            .columns = {{text}, {text}},
            .rows = {{{text, Style::kGood, text}, {text}}},
            .listing = {{text, Style::kBad}, {text}}}},
          text};
}

TEST(Document, TextStaysTextInEveryPartOfAPage) {
  const std::string page =
      DocumentPage(DocumentFullOf("\"'><img {{footer}}\x1b"), {.has_links = true});
  for (const char* raw : {"<img", "\"'", "\x1b"}) EXPECT_PRED_FORMAT2(IsNotSubstring, raw, page);
  EXPECT_PRED_FORMAT2(IsSubstring, "<h1>&#34;&#39;&#62;&#60;img {{footer}}\\x1b</h1>", page);
}

TEST(Document, HasColourLinksAndARefreshOnlyWhereAsked) {
  const Document document = DocumentFullOf("x");
  EXPECT_EQ(DocumentText(document, Colour::kOff), "x\nx\n1. x x\nx  x\nx  x\n\nxx\n\nx\n");
  EXPECT_PRED_FORMAT2(IsSubstring, "\x1b[31mx\x1b[0mx", DocumentText(document, Colour::kOn));
  for (const char* markup : {"<a href", R"("refresh" content="7")"}) {
    EXPECT_PRED_FORMAT2(IsSubstring, markup,
                        DocumentPage(document, {.refresh_seconds = 7, .has_links = true}));
    EXPECT_PRED_FORMAT2(IsNotSubstring, markup, DocumentPage(document));
  }
}

TEST(LogAxis, HoldsEveryValueBetweenAFewTicks) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> exponent(-8, 12);
  for (int round = 0; round < 500; ++round) {
    std::vector<double> values(1 + round % 3);
    for (double& value : values) value = std::pow(10, exponent(random));
    const LogAxis axis(round % 2 == 0 ? 2 : 10, values, 100, 200);
    for (const double value : values) ASSERT_NEAR(axis(value), 150, 50.001);
    ASSERT_GE(axis.Ticks().size(), 2);
    ASSERT_LE(axis.Ticks().size(), 7);
  }
  EXPECT_EQ(LogAxis(10, {10, 1000}, 0, 1).Ticks(), (std::vector<double>{10, 100, 1000}));
  EXPECT_TRUE(std::isfinite(LogAxis(10, {0}, 0, 1)(0)));
}

}  // namespace
}  // namespace okk
