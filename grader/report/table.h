// Aligned columns for a terminal. Every cell is escaped here, so callers pass text as it came.

#pragma once

#include <string>
#include <vector>

#include "grader/report/terminal.h"

namespace okk {

// Cuts escaped text to `width` columns, and marks the cut with "...".
std::string ShortenInMiddle(std::string_view text, int width);

class Table {
 public:
  enum class Align { kLeft, kRight };

  struct Column {
    std::string heading;  // A table whose headings are all empty has no heading row.
    Align align = Align::kLeft;
    int max_width = kTerminalWidth;  // Longer cells are shortened.
    bool keeps_ends = false;         // Then they lose their middle: names often differ at the end.
    bool labels_row =
        false;  // On a page, where it could be scrolled out of sight, it comes second.
  };

  struct Cell {
    std::string text;
    Style style = Style::kPlain;
    std::string link;  // Only the server's pages have links.
  };

  explicit Table(std::vector<Column> columns, int gap = 2);

  // A row may be shorter than the table, or empty.
  void AddRow(std::vector<Cell> cells);

  int Width() const;

  std::string Render(Colour colour = ColourFor(stdout)) const;

 private:
  std::vector<Column> columns_;
  int gap_;
  std::vector<int> widths_;
  std::vector<std::vector<Cell>> rows_;
};

}  // namespace okk
