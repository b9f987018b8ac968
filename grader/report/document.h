// Something for people to read, described once and rendered for a terminal or, by document_page.h,
// as a page. All text is passed as it came, and the renderers escape it.

#pragma once

#include <string>
#include <vector>

#include "grader/report/line_chart.h"
#include "grader/report/row_chart.h"
#include "grader/report/table.h"

namespace okk {

using Cell = Table::Cell;

struct ListItem {
  std::string text;
  std::string conclusion;  // Follows the text, and stands out on a page.
};

// Any of its parts may be empty.
struct DocumentSection {
  std::string heading;
  std::vector<std::string> notes;
  std::vector<ListItem> items;  // Numbered.
  LineChart course;             // Only pages have charts, like the next two.
  RowChart chart;
  std::string picture;  // From svg.h.
  std::vector<Table::Column> columns;
  std::vector<std::vector<Cell>> rows;
  std::vector<StyledText> listing;  // Lines that are escaped for a terminal already.
};

struct Document {
  std::string title;  // Only pages show it.
  std::vector<DocumentSection> sections;
  std::string footer;
};

// The columns that the section's table takes in a terminal.
int TableWidth(const DocumentSection& section);

// A table that is too wide goes on in further blocks, each of which repeats the first column.
std::string DocumentText(const Document& document, Colour colour);

}  // namespace okk
