// An answer for people to read, described once and rendered for a terminal or as a page. All text
// is passed as it came, and the renderers escape it.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grader/leaderboard/views/chart.h"
#include "grader/report/table.h"

namespace okk {

struct Cell {
  std::string text;
  Style style = Style::kPlain;
  std::string link;  // Only the server's pages have links.
};

struct DocumentSection {
  std::string heading;
  std::vector<std::string> notes;
  Chart chart;  // Only pages have charts.
  std::vector<Table::Column> columns;
  std::vector<std::vector<Cell>> rows;
  std::string listing;  // Lines that are escaped for a terminal already.
};

struct Document {
  std::string title;
  std::vector<DocumentSection> sections;
  std::string footer;
};

// A table that is too wide goes on in further blocks, each of which repeats the first column.
std::string DocumentText(const Document& document);

// What the server adds to a page. Without it, a page is self-contained.
struct PageFrame {
  std::string navigation;  // Markup above the title.
  std::string forms;       // Markup below it.
  int refresh_seconds = 0;
};

std::string DocumentPage(const Document& document, const PageFrame* frame);

}  // namespace okk
