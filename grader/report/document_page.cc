#include "grader/report/document_page.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "base/files.h"
#include "grader/report/html.h"
#include "grader/report/line_chart.h"
#include "grader/report/markup_template.h"
#include "grader/report/svg.h"

namespace okk {
namespace {

constexpr int kNeverCutWidth = 16;  // Even on a phone.

std::string ClassOf(Style style) {
  constexpr std::array kClasses = {"", "strong", "muted", "good", "bad", "warning"};
  return kClasses.at(static_cast<size_t>(style));
}

std::string CellMarkup(std::string_view tag, const Cell& cell, const Table::Column& column,
                       bool with_links) {
  std::string classes = ClassOf(cell.style);
  if (column.align == Table::Align::kRight) classes += classes.empty() ? "number" : " number";
  const std::string text = Escape(cell.text);
  const std::string shown = column.keeps_ends ? ShortenInMiddle(text, column.max_width) : text;
  std::string content = EscapeHtml(shown);
  if (DisplayWidth(text) > kNeverCutWidth) {
    content = fmt::format(R"(<span title="{}">{}</span>)", EscapeHtml(text), content);
  }
  if (column.keeps_ends) classes += classes.empty() ? "name" : " name";
  if (with_links && !cell.link.empty()) {
    content = fmt::format(R"(<a href="{}">{}</a>)", EscapeHtml(cell.link), content);
  }
  if (classes.empty()) return fmt::format("<{0}>{1}</{0}>", tag, content);
  return fmt::format(R"(<{0} class="{1}">{2}</{0}>)", tag, classes, content);
}

std::vector<size_t> ColumnOrder(const std::vector<Table::Column>& columns) {
  auto order = std::views::iota(0uz, columns.size()) | std::ranges::to<std::vector>();
  std::ranges::stable_partition(
      order, [&](size_t index) { return index == 0 || columns[index].labels_row; });
  return order;
}

std::string HeadingsMarkup(const std::vector<Table::Column>& columns) {
  if (std::ranges::all_of(columns, &std::string::empty, &Table::Column::heading)) return "";
  std::string cells;
  for (const size_t index : ColumnOrder(columns))
    cells += CellMarkup("th", {columns[index].heading}, columns[index], false);
  return fmt::format("<thead><tr>{}</tr></thead>", cells);
}

std::string TableMarkup(const DocumentSection& section, bool with_links) {
  if (section.rows.empty()) return "";
  const std::vector<size_t> order = ColumnOrder(section.columns);
  std::string rows;
  for (const std::vector<Cell>& cells : section.rows) {
    rows += "<tr>";
    for (const size_t index : order) {
      rows += CellMarkup("td", index < cells.size() ? cells[index] : Cell(), section.columns[index],
                         with_links);
    }
    rows += "</tr>\n";
  }
  return fmt::format(R"(<div class="scroll" tabindex="0"><table>{}<tbody>{}</tbody></table></div>)",
                     HeadingsMarkup(section.columns), rows);
}

std::string ListMarkup(const std::vector<ListItem>& items) {
  std::string markup;
  for (const ListItem& item : items) {
    markup +=
        fmt::format("<li>{} <b>{}</b></li>\n", EscapeHtml(item.text), EscapeHtml(item.conclusion));
  }
  return markup.empty() ? "" : fmt::format("<ol>{}</ol>", markup);
}

std::string ListingMarkup(const std::vector<StyledText>& listing) {
  std::string markup;
  for (const auto& [text, style] : listing) {
    markup += style == Style::kPlain
                  ? EscapeHtml(text)
                  : fmt::format(R"(<span class="{}">{}</span>)", ClassOf(style), EscapeHtml(text));
  }
  return markup.empty() ? "" : fmt::format(R"(<pre class="scroll">{}</pre>)", markup);
}

}  // namespace

std::string SectionMarkup(const DocumentSection& section, bool with_links) {
  std::string words;
  if (!section.heading.empty()) words = fmt::format("<h2>{}</h2>\n", EscapeHtml(section.heading));
  for (const std::string& note : section.notes)
    words += fmt::format("<p>{}</p>\n", EscapeHtml(note));
  return fmt::format("<section>{}{}<div class=\"panes\">{}{}{}</div>{}</section>\n", words,
                     ListMarkup(section.items) + LineChartMarkup(section.course),
                     TableMarkup(section, with_links), RowChartMarkup(section.chart),
                     section.picture, ListingMarkup(section.listing));
}

std::string PageMarkup(const Page& page) {
  static const MarkupTemplate frame("grader/report/page.html");
  static const std::string style = ReadFile(ResourcePath("grader/report/page.css")) + ChartStyle();
  return frame.Fill(
      {{"title", page.title},
       {"body", page.body},
       {"style", style + page.style},
       {"refresh_seconds", page.refresh_seconds > 0 ? std::to_string(page.refresh_seconds) : ""}});
}

std::string DocumentPage(const Document& document, const PageFrame& frame) {
  static const MarkupTemplate layout("grader/report/document.html");
  static const std::string style =
      ReadFile(ResourcePath("grader/report/document.css")) + LineChartStyle();
  std::string sections;
  for (const DocumentSection& section : document.sections)
    sections += SectionMarkup(section, frame.has_links);
  return PageMarkup({document.title,
                     layout.Fill({{"navigation", frame.navigation},
                                  {"title", document.title},
                                  {"forms", frame.forms},
                                  {"sections", sections},
                                  {"footer", document.footer}}),
                     style, frame.refresh_seconds});
}

}  // namespace okk
