#include "grader/report/document.h"

#include <fmt/core.h>

#include <algorithm>

namespace okk {
namespace {

// The first column, and those from `begin` to before `end`.
Table TableBlock(const DocumentSection& section, size_t begin, size_t end) {
  std::vector<Table::Column> columns = {section.columns.front()};
  columns.insert(columns.end(), section.columns.begin() + begin, section.columns.begin() + end);
  Table table(std::move(columns));
  for (const std::vector<Cell>& row : section.rows) {
    std::vector<Cell> cells = {row.front()};
    for (size_t index = begin; index < std::min(end, row.size()); ++index)
      cells.push_back(row[index]);
    table.AddRow(std::move(cells));
  }
  return table;
}

std::string TableText(const DocumentSection& section, Colour colour) {
  if (section.rows.empty()) return "";
  const size_t count = section.columns.size();
  if (const Table whole = TableBlock(section, 1, count); whole.Width() <= kTerminalWidth) {
    return whole.Render(colour);
  }
  std::string text;
  for (size_t begin = 1, end = 2; begin < count; begin = end++) {
    while (end < count && TableBlock(section, begin, end + 1).Width() <= kTerminalWidth) ++end;
    if (begin > 1) text += '\n';
    text += TableBlock(section, begin, end).Render(colour);
  }
  return text;
}

std::string SectionText(const DocumentSection& section, Colour colour) {
  std::string text;
  if (!section.heading.empty()) text = Paint(Escape(section.heading), Style::kBold, colour) + "\n";
  for (const std::string& note : section.notes) text += Wrap(Escape(note));
  int number = 0;
  for (const ListItem& item : section.items) {
    text += Wrap(Escape(fmt::format("{} {}", item.text, item.conclusion)),
                 fmt::format("{}. ", ++number), "   ");
  }
  text += TableText(section, colour);
  if (const std::string listing = Paint(section.listing, colour); !listing.empty()) {
    text += fmt::format("\n{}\n", listing.substr(0, listing.find_last_not_of('\n') + 1));
  }
  return text;
}

}  // namespace

int TableWidth(const DocumentSection& section) {
  return TableBlock(section, 1, section.columns.size()).Width();
}

std::string DocumentText(const Document& document, Colour colour) {
  std::string text;
  for (const DocumentSection& section : document.sections) {
    const std::string paragraph = SectionText(section, colour);
    if (!text.empty() && !paragraph.empty()) text += '\n';
    text += paragraph;
  }
  if (!document.footer.empty()) text += fmt::format("\n{}", Wrap(Escape(document.footer)));
  return text;
}

}  // namespace okk
