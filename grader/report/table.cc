#include "grader/report/table.h"

#include <algorithm>

namespace okk {

std::string ShortenInMiddle(std::string_view text, int width) {
  if (DisplayWidth(text) <= width) return std::string(text);
  std::string_view end;
  for (size_t start = text.size(); start-- > 0;) {
    if ((text[start] & 0xc0) == 0x80) continue;  // Inside a character.
    if (DisplayWidth(text.substr(start)) > (width - 3) / 2) break;
    end = text.substr(start);
  }
  text.remove_suffix(end.size());
  return Shorten(text, width - DisplayWidth(end)).append(end);
}

Table::Table(std::vector<Column> columns, int gap)
    : columns_(std::move(columns)), gap_(gap), widths_(columns_.size()) {
  std::vector<Cell> headings;
  bool any_heading = false;
  for (const Column& column : columns_) {
    headings.push_back({column.heading, Style::kBold});
    any_heading |= !column.heading.empty();
  }
  if (any_heading) AddRow(std::move(headings));
}

void Table::AddRow(std::vector<Cell> cells) {
  for (size_t index = 0; index < cells.size(); ++index) {
    std::string& text = cells[index].text;
    const Column& column = columns_.at(index);
    text = (column.keeps_ends ? ShortenInMiddle : Shorten)(Escape(text), column.max_width);
    widths_[index] = std::max(widths_[index], DisplayWidth(text));
  }
  rows_.push_back(std::move(cells));
}

int Table::Width() const {
  int total = -gap_;
  for (const int width : widths_) total += width + gap_;
  return total;
}

std::string Table::Render(Colour colour) const {
  std::string text;
  for (const std::vector<Cell>& row : rows_) {
    int spaces = 0;  // Written only before more text, so that no line ends in spaces.
    for (size_t index = 0; index < row.size(); ++index) {
      const Cell& cell = row[index];
      const int padding = widths_[index] - DisplayWidth(cell.text);
      const bool right = columns_[index].align == Align::kRight;
      if (right) spaces += padding;
      if (!cell.text.empty()) {
        text.append(spaces, ' ').append(Paint(cell.text, cell.style, colour));
        spaces = 0;
      }
      spaces += gap_ + (right ? 0 : padding);
    }
    text += '\n';
  }
  return text;
}

}  // namespace okk
