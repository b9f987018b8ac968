#include "grader/profile/page_frame.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "base/files.h"
#include "grader/profile/advice.h"
#include "grader/profile/summary.h"
#include "grader/report/language.h"
#include "grader/report/markup_template.h"
#include "grader/report/svg.h"

namespace okk {
namespace {

using nlohmann::json;

std::string VerdictWords(Verdict verdict) {
  switch (verdict) {
    case Verdict::kPass:
      return Tr("Pass");
    case Verdict::kWrongAnswer:
      return Tr("Wrong answer");
    case Verdict::kCompileError:
      return Tr("Compile error");
    case Verdict::kDeviceError:
      return Tr("Device error");
    case Verdict::kRuntimeError:
      return Tr("Runtime error");
    case Verdict::kLimitExceeded:
      return Tr("Limit exceeded");
    case Verdict::kJudgeError:
      break;
  }
  return Tr("Judge error");
}

json SettingValues(const std::vector<CaseResult>& results, const PageSettings& settings) {
  // A file that did not compile knows no case, but the other may.
  const CaseResult& result = results.front().case_name.empty() ? results.back() : results.front();
  json list = json::array();
  const auto add = [&](const std::string& name, const std::vector<std::string>& values) {
    if (!values.front().empty()) list.push_back({{"name", name}, {"values", values}});
  };
  add(Tr("Problem"), {result.problem});
  if (result.case_name != result.shape)
    add(result.problem.empty() ? Tr("Function") : Tr("Case"), {result.case_name});
  add(Tr("Shape"), {result.shape});
  add(Tr("Chip"), {result.device});
  add(Tr("Rules"), {std::string(RulesName(settings.rules))});
  add(Tr("Macros"), settings.defines.empty() ? std::vector{Tr("none")} : settings.defines);
  if (settings.seed) add(Tr("Seed"), {ToString(*settings.seed)});
  return list;
}

json ResultValues(const CaseResult& result, const std::string& letter) {
  const bool passed = result.verdict == Verdict::kPass;
  return {{"letter", letter},
          {"solution", result.solution},
          {"verdict", VerdictWords(result.verdict)},
          {"failed", !passed},
          {"ended", result.cycles.has_value()},
          {"message", result.message},
          {"warnings", result.warnings},
          {"warned", !result.warnings.empty()},
          {"log", result.log}};
}

}  // namespace

std::string FramedPage(const std::string& title, const std::vector<CaseResult>& results,
                       const PageSettings& settings, const std::string& body) {
  static const MarkupTemplate frame("grader/profile/web/frame.html");
  json values = {{"language", LanguageCode(CurrentLanguage())},
                 {"theme", settings.theme},
                 {"title", title},
                 {"style", ProfileStyle()},
                 {"settings", SettingValues(results, settings)},
                 {"body", body}};
  for (char letter = 'A'; const CaseResult& result : results)
    values["results"].push_back(
        ResultValues(result, results.size() > 1 ? std::string{letter++} : ""));
  return frame.Fill(values);
}

json OverlapValues(const Recording& recording, const Profile& profile, Cycles whole) {
  json parts = json::array();
  for (double before = 0; const auto& [name, part] : kOverlapParts) {
    const double cycles = profile.overlap.*part;
    parts.push_back({{"name", Tr(name)},
                     {"style", fmt::format("part{}", parts.size())},
                     {"share", PercentText(cycles, recording.cycles())},
                     {"cycles", CyclesText(cycles)},
                     {"left", BarLength(before, whole)},
                     {"width", BarLength(cycles, whole)}});
    before += cycles;
  }
  return parts;
}

std::string BarLength(double part, double whole) {
  return fmt::format("{:.2f}%", whole > 0 ? 100 * std::clamp(part / whole, 0.0, 1.0) : 0.0);
}

std::vector<std::string> SourceLines(const std::string& text) {
  std::istringstream stream(text);
  std::vector<std::string> lines;
  for (std::string line; std::getline(stream, line);) {
    if (line.ends_with('\r')) line.pop_back();
    lines.push_back(std::move(line));
  }
  return lines;
}

std::string NoProfilePage(const std::vector<CaseResult>& results, const PageSettings& settings) {
  return FramedPage(results.size() == 1
                        ? results.front().solution
                        : Say("{} against {}", results.back().solution, results.front().solution),
                    results, settings, "");
}

// The modules become one. Each follows those that it imports, so its imports can be left out.
const std::string& ProfileScript() {
  static const std::string script = [] {
    std::string text;
    for (const char* name :
         {"run", "view", "tracks", "memory", "figures", "selection", "controls", "tiles"}) {
      for (const std::string& line :
           SourceLines(ReadFile(ResourcePath(fmt::format("grader/profile/web/{}.mjs", name))))) {
        if (!line.starts_with("import ")) text.append(line).append("\n");
      }
    }
    return text;
  }();
  return script;
}

const std::string& ProfileStyle() {
  static const std::string style = ReadFile(ResourcePath("grader/report/page.css")) + ChartStyle() +
                                   ReadFile(ResourcePath("grader/profile/web/frame.css")) +
                                   ReadFile(ResourcePath("grader/profile/web/profile.css"));
  return style;
}

}  // namespace okk
