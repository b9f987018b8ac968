#include <algorithm>
#include <cmath>
#include <map>

#include "grader/profile/advice.h"
#include "grader/profile/difference_document.h"
#include "grader/profile/page_frame.h"
#include "grader/profile/summary.h"
#include "grader/report/language.h"
#include "grader/report/markup_template.h"

namespace okk {
namespace {

using nlohmann::json;

constexpr size_t kChangesOnPage = 100;

json ComparedValues(const ComparedFigure& figure) {
  const int64_t first = std::llround(figure.values[0]);
  const int64_t second = std::llround(figure.values[1]);
  return {{"name", figure.name},
          {"a", Grouped(first)},
          {"b", Grouped(second)},
          {"change", ChangeText(second - first)},
          {"tone", second == first  ? "muted"
                   : second < first ? "good"
                                    : "bad"}};
}

json ComparedTable(const std::string& heading, const std::vector<ComparedFigure>& figures) {
  json table = {{"heading", heading}};
  for (const ComparedFigure& figure : figures) table["rows"].push_back(ComparedValues(figure));
  return table;
}

json ChangeValues(const KernelPair& kernels) {
  std::array<std::map<std::string, std::vector<std::string>>, 2> texts;
  for (const size_t side : {0, 1}) {
    for (const auto& [name, text] : kernels[side].source.files)
      texts[side][name] = SourceLines(text);
  }
  const auto quote = [&](size_t side, const LineUsage& line) -> std::string {
    if (line.callers.empty()) return "";
    const std::vector<std::string>& file = texts[side][line.callers.front().file];
    const size_t index = line.callers.front().line - 1;  // #line can make it anything.
    return index < file.size() ? file[index] : "";
  };
  const std::vector<LinePair> pairs = ChangedLines(kernels, kChangesOnPage);
  json changes = json::array();
  for (const LinePair& pair : pairs) {
    json& item = changes.emplace_back(ComparedValues(
        {Tr(pair.lines[pair.lines[0] ? 0 : 1]->call), {pair.cycles(0), pair.cycles(1)}}));
    // From the middle of a bar, which the largest change fills to one end.
    const double half = std::abs(pairs.front().change());
    item["left"] = BarLength(half + std::min(0.0, pair.change()), 2 * half);
    item["width"] = BarLength(std::abs(pair.change()), 2 * half);
    for (const size_t side : {0, 1}) {
      if (pair.lines[side] == nullptr) continue;
      item["sides"].push_back({{"letter", side == 0 ? "A" : "B"},
                               {"place", pair.lines[side]->place},
                               {"text", quote(side, *pair.lines[side])}});
    }
  }
  return changes;
}

}  // namespace

std::string DifferencePage(const KernelPair& kernels, const PageSettings& settings) {
  static const MarkupTemplate body("grader/profile/web/difference.html");
  const std::vector results = {kernels[0].recording.result, kernels[1].recording.result};
  const Cycles longer = std::max(kernels[0].recording.cycles(), kernels[1].recording.cycles());
  json values = {{"speed", SpeedSentence(kernels)},
                 {"tables",
                  {ComparedTable(Tr("Cycles by what was busy"), ComparedOverlap(kernels)),
                   ComparedTable(Tr("Totals"), ComparedTotals(kernels)),
                   ComparedTable(Tr("Cycles by engine"), ComparedEngines(kernels))}},
                 {"changes", ChangeValues(kernels)}};
  values["has_changes"] = !values["changes"].empty();
  for (char letter = 'A'; const auto& [recording, profile, source] : kernels) {
    const Bottleneck bottleneck = FindBottleneck(recording, profile);
    values["kernels"].push_back({{"letter", std::string{letter++}},
                                 {"solution", recording.result.solution},
                                 {"time", Say("{} cycles", Grouped(recording.cycles()))},
                                 {"bottleneck", bottleneck.name},
                                 {"reason", bottleneck.reason},
                                 {"overlap", OverlapValues(recording, profile, longer)}});
  }
  values["key"] = values["kernels"][0]["overlap"];
  return FramedPage(Say("{} against {}", results[1].solution, results[0].solution), results,
                    settings, body.Fill(values));
}

}  // namespace okk
