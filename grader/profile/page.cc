#include "grader/profile/page.h"

#include <fmt/core.h>

#include <set>
#include <sstream>

#include "base/files.h"
#include "grader/profile/charts.h"
#include "grader/profile/profile_json.h"
#include "grader/profile/summary.h"
#include "grader/report/html.h"

namespace okk {
namespace {

constexpr size_t kLinesOnPage = 25;

constexpr std::string_view kTimelineHtml = R"(<h2>Simulated timeline and on-chip memory</h2>
<p class="controls"><button id="zoom-in">Zoom in</button> <button id="zoom-out">Zoom out</button>
<button id="whole-run">Whole run</button> <select id="core" aria-label="Core" hidden></select>
<span class="muted">Scroll to zoom, drag to move, click a command or a source line.</span></p>
<canvas id="timeline" role="img" aria-label="Timeline and map of on-chip memory"></canvas>
<p id="detail" class="muted"></p>)";

std::string Panel(std::string_view title, std::string_view markup) {
  return fmt::format("<section><h2>{}</h2>\n{}</section>\n", EscapeHtml(title), markup);
}

// With `rows_are_lines`, a click on row n selects line n of the profile.
std::string TableHtml(const Section& section, bool rows_are_lines = false) {
  const auto cell = [&](std::string_view tag, size_t column, std::string_view text) {
    const bool is_number = section.columns[column].align == Table::Align::kRight;
    return fmt::format("<{0}{1}>{2}</{0}>", tag, is_number ? R"( class="number")" : "",
                       EscapeHtml(text));
  };
  std::string rows;
  if (!section.columns.back().heading.empty()) {
    rows += "<tr>";
    for (size_t column = 0; column < section.columns.size(); ++column) {
      rows += cell("th", column, section.columns[column].heading);
    }
    rows += "</tr>\n";
  }
  for (size_t row = 0; row < section.rows.size(); ++row) {
    rows += rows_are_lines ? fmt::format(R"(<tr data-lines="{}">)", row) : "<tr>";
    for (size_t column = 0; column < section.rows[row].size(); ++column) {
      rows += cell("td", column, section.rows[row][column]);
    }
    rows += "</tr>\n";
  }
  return fmt::format(R"(<div class="scroll"><table>{}</table></div>)", rows);
}

std::string AdviceHtml(const Recording& recording, const Profile& profile) {
  std::string items;
  for (const Advice& advice : Advise(recording, profile)) {
    items += fmt::format(
        "<li{}>{} <b>{}</b></li>\n",
        advice.line ? fmt::format(R"( data-lines="{}")", advice.line - profile.lines.data()) : "",
        EscapeHtml(advice.text), GainText(recording, advice));
  }
  return items.empty() ? fmt::format("<p>{}</p>", kNoAdvice) : fmt::format("<ol>{}</ol>", items);
}

// What a line of the source led to, itself or through the functions that it calls.
struct SourceLineCost {
  std::string lines;  // Indices into Profile::lines.
  std::map<int, double> cycles_by_engine;
};

std::string FileHtml(const std::string& text, const std::map<int, SourceLineCost>& costs,
                     Cycles total) {
  std::istringstream lines(text);
  std::string html;
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with('\r')) line.pop_back();
    std::string attributes;
    std::string share;
    if (const auto cost = costs.find(++number); cost != costs.end()) {
      double cycles = 0;  // Engines overlap, so the busiest one stands for the line.
      for (const auto& [engine, busy] : cost->second.cycles_by_engine) {
        cycles = std::max(cycles, busy);
      }
      share = PercentText(cycles, total);
      attributes = fmt::format(R"( data-lines="{}" style="--heat:{}")", cost->second.lines, share);
    }
    html += fmt::format("<div{}><i>{}</i><i>{}</i>{}</div>", attributes, share, number,
                        EscapeHtml(line));
  }
  return html;
}

std::string SourceHtml(const Recording& recording, const Profile& profile, const Source& source) {
  std::map<std::string, std::map<int, SourceLineCost>> costs;
  for (size_t index = 0; index < profile.lines.size(); ++index) {
    const LineUsage& line = profile.lines[index];
    std::set<const SourceLineCost*> counted;  // A macro or recursion can repeat a line.
    for (const SourceLine& caller : line.callers) {
      SourceLineCost& cost = costs[caller.file][caller.line];
      if (!counted.insert(&cost).second) continue;
      cost.lines += fmt::format("{}{}", cost.lines.empty() ? "" : " ", index);
      cost.cycles_by_engine[line.engine] += line.cycles;
    }
  }
  std::string html;
  for (const auto& [name, text] : source.files) {
    if (!costs.contains(name)) continue;
    html += fmt::format("<section><h3>{}</h3>{}</section>", EscapeHtml(name),
                        FileHtml(text, costs[name], recording.cycles()));
  }
  return fmt::format(R"(<div id="source">{}</div>)", html);
}

std::string TileOrderPanel(const Timeline& timeline) {
  const std::string tiles = TileOrderSvg(timeline);
  if (tiles.empty()) return "";
  return Panel("Tile order",
               fmt::format(R"(<p class="muted">The output, with the core that stored each tile. )"
                           "A colour is a round; up to {} are drawn.</p>{}",
                           kDrawnRounds, tiles));
}

}  // namespace

std::string ProfilePage(const Recording& recording, const Profile& profile, const Source& source) {
  const Section facts = FactsSection(recording, profile);
  const Section lines = LinesSection(recording, profile, kLinesOnPage);
  std::string engines;
  for (const Section& section : EngineSections(recording, profile)) {
    engines += Panel(section.title, TableHtml(section));
  }
  const std::string body = fmt::format(
      R"(<h1>{}</h1>
<div class="panels">{}{}</div>
{}
<div class="panels wide-first">{}{}{}<div>{}{}</div></div>
<script id="run" type="application/json">{}</script>
<script type="module">
{}</script>)",
      EscapeHtml(facts.title), Panel("Summary", TableHtml(facts)),
      Panel("Advice, with estimated gains", AdviceHtml(recording, profile)), kTimelineHtml,
      Panel("Source", SourceHtml(recording, profile, source)),
      Panel("Roofline", RooflineSvg(recording, profile)),
      Panel(lines.title, TableHtml(lines, /*rows_are_lines=*/true)),
      TileOrderPanel(recording.timeline), engines, PageJson(recording, profile),
      ReadFile(ResourcePath("grader/profile/timeline.js")));
  return HtmlPage(
      facts.title, body,
      fmt::format("<style>\n{}</style>", ReadFile(ResourcePath("grader/profile/profile.css"))));
}

}  // namespace okk
