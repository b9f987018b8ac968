#include "grader/leaderboard/views/document.h"

#include <fmt/core.h>

#include <array>

#include "base/files.h"
#include "grader/report/html.h"

namespace okk {
namespace {

// The first column, and those from `begin` to before `end`.
Table TableBlock(const DocumentSection& section, size_t begin, size_t end) {
  std::vector<Table::Column> columns = {section.columns.front()};
  columns.insert(columns.end(), section.columns.begin() + begin, section.columns.begin() + end);
  Table table(std::move(columns));
  for (const std::vector<Cell>& row : section.rows) {
    std::vector<Table::Cell> cells = {{row.front().text, row.front().style}};
    for (size_t index = begin; index < std::min(end, row.size()); ++index) {
      cells.push_back({row[index].text, row[index].style});
    }
    table.AddRow(std::move(cells));
  }
  return table;
}

std::string TableText(const DocumentSection& section) {
  if (section.rows.empty()) return "";
  const size_t count = section.columns.size();
  if (const Table whole = TableBlock(section, 1, count); whole.Width() <= kTerminalWidth) {
    return whole.Render();
  }
  std::string text;
  for (size_t begin = 1, end = 2; begin < count; begin = end++) {
    while (end < count && TableBlock(section, begin, end + 1).Width() <= kTerminalWidth) ++end;
    if (begin > 1) text += '\n';
    text += TableBlock(section, begin, end).Render();
  }
  return text;
}

std::string CellMarkup(std::string_view tag, const Cell& cell, const Table::Column& column,
                       bool with_links) {
  constexpr std::array<std::string_view, 6> kClassOfStyle = {"",     "strong", "muted",
                                                             "good", "bad",    "warning"};
  std::string classes(kClassOfStyle.at(static_cast<size_t>(cell.style)));
  if (column.align == Table::Align::kRight) classes += classes.empty() ? "number" : " number";
  std::string content = EscapeHtml(Escape(cell.text));
  if (with_links && !cell.link.empty()) {
    content = fmt::format(R"(<a href="{}">{}</a>)", EscapeHtml(cell.link), content);
  }
  if (classes.empty()) return fmt::format("<{0}>{1}</{0}>", tag, content);
  return fmt::format(R"(<{0} class="{1}">{2}</{0}>)", tag, classes, content);
}

std::string TableMarkup(const DocumentSection& section, bool with_links) {
  if (section.rows.empty()) return "";
  std::string markup = R"(<div class="scroll" tabindex="0"><table><thead><tr>)";
  for (const Table::Column& column : section.columns) {
    markup += CellMarkup("th", {column.heading}, column, false);
  }
  markup += "</tr></thead><tbody>\n";
  for (const std::vector<Cell>& row : section.rows) {
    markup += "<tr>";
    for (size_t index = 0; index < section.columns.size(); ++index) {
      markup += CellMarkup("td", index < row.size() ? row[index] : Cell(), section.columns[index],
                           with_links);
    }
    markup += "</tr>\n";
  }
  return markup + "</tbody></table></div>\n";
}

std::string SectionMarkup(const DocumentSection& section, bool with_links) {
  std::string markup = "<section>";
  if (!section.heading.empty()) markup += fmt::format("<h2>{}</h2>\n", EscapeHtml(section.heading));
  for (const std::string& note : section.notes) {
    markup += fmt::format("<p>{}</p>\n", EscapeHtml(note));
  }
  markup += R"(<div class="panes">)";
  markup += TableMarkup(section, with_links) + ChartMarkup(section.chart) + "</div>";
  if (!section.listing.empty()) {
    markup += fmt::format(R"(<pre class="scroll">{}</pre>)", EscapeHtml(section.listing));
  }
  return markup + "</section>\n";
}

}  // namespace

std::string DocumentText(const Document& document) {
  std::vector<std::string> paragraphs;
  for (const DocumentSection& section : document.sections) {
    std::string text;
    if (!section.heading.empty()) text = Paint(Escape(section.heading), Style::kBold) + "\n";
    for (const std::string& note : section.notes) text += Wrap(Escape(note));
    text += TableText(section);
    if (!section.listing.empty()) {
      text += fmt::format("\n{}\n",
                          section.listing.substr(0, section.listing.find_last_not_of('\n') + 1));
    }
    if (!text.empty()) paragraphs.push_back(std::move(text));
  }
  std::string text;
  for (const std::string& paragraph : paragraphs)
    text += text.empty() ? paragraph : "\n" + paragraph;
  if (!document.footer.empty()) text += fmt::format("\n{}", Wrap(Escape(document.footer)));
  return text;
}

std::string DocumentPage(const Document& document, const PageFrame* frame) {
  static const std::string style = ReadFile(ResourcePath("grader/leaderboard/views/board.css"));
  std::string head = fmt::format("<style>\n{}</style>", style);
  if (frame && frame->refresh_seconds > 0) {
    head += fmt::format(R"(<meta http-equiv="refresh" content="{}">)", frame->refresh_seconds);
  }
  std::string body = fmt::format("{}<h1>{}</h1>\n{}", frame ? frame->navigation : "",
                                 EscapeHtml(document.title), frame ? frame->forms : "");
  for (const DocumentSection& section : document.sections)
    body += SectionMarkup(section, frame != nullptr);
  body += fmt::format(R"(<footer class="muted">{}</footer>)", EscapeHtml(document.footer));
  return HtmlPage(document.title, body, head);
}

}  // namespace okk
