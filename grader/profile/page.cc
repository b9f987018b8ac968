#include "grader/profile/page.h"

#include <fmt/core.h>

#include <set>
#include <sstream>
#include <utility>

#include "base/files.h"
#include "grader/profile/advice.h"
#include "grader/profile/charts.h"
#include "grader/profile/profile_json.h"
#include "grader/profile/summary.h"
#include "grader/report/document_page.h"
#include "grader/report/html.h"
#include "grader/report/markup_template.h"

namespace okk {
namespace {

constexpr size_t kLinesOnPage = 25;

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
  return html;
}

}  // namespace

std::string ProfilePage(const Recording& recording, const Profile& profile, const Source& source) {
  DocumentSection facts = FactsSection(recording, profile);
  const std::string title = std::exchange(facts.heading, "Summary");
  std::string engines;
  for (const DocumentSection& section : EngineSections(recording, profile))
    engines += SectionMarkup(section);
  const MarkupTemplate layout("grader/profile/profile.html");
  return PageMarkup({.title = title,
                     .body = layout.Fill(
                         {{"title", title},
                          {"facts", SectionMarkup(facts)},
                          {"advice", SectionMarkup(AdviceSection(recording, profile))},
                          {"source", SourceHtml(recording, profile, source)},
                          {"roofline", SectionMarkup(RooflineSection(recording, profile))},
                          {"lines", SectionMarkup(LinesSection(recording, profile, kLinesOnPage))},
                          {"tile_order", SectionMarkup(TileOrderSection(recording.timeline))},
                          {"engines", engines},
                          {"run", PageJson(recording, profile)},
                          {"script", ReadFile(ResourcePath("grader/profile/timeline.js"))}}),
                     .style = ReadFile(ResourcePath("grader/profile/profile.css"))});
}

}  // namespace okk
