#include "grader/report/json.h"

#include <nlohmann/json.hpp>

#include "grader/report/terminal.h"

namespace okk {

Json ToJson(const CaseResult& result) {
  Json json;
  json["solution"] = result.solution;
  json["problem"] = result.problem;
  json["case"] = result.case_name;
  json["shape"] = result.shape;
  json["device"] = result.device;
  json["verdict"] = VerdictName(result.verdict);
  if (result.cycles) json["cycles"] = *result.cycles;
  if (result.microseconds) json["microseconds"] = *result.microseconds;
  json["lower_bound_cycles"] = result.lower_bound_cycles;
  json["message"] = result.message;
  json["warnings"] = result.warnings;
  json["log"] = result.log;
  return json;
}

Json ResultsJson(const Seed& seed, Rules rules, const std::vector<CaseResult>& results) {
  Json json;
  json["seed"] = ToString(seed);
  json["rules"] = RulesName(rules);
  json["results"] = Json::array();
  for (const CaseResult& result : results) json["results"].push_back(ToJson(result));
  return json;
}

std::string ResultsJsonText(const Seed& seed, Rules rules, const std::vector<CaseResult>& results) {
  return JsonText(ResultsJson(seed, rules, results));
}

std::string SettingsJsonText(const Seed& seed, Rules rules, const std::vector<Sweep>& sweeps,
                             const std::vector<Setting>& settings) {
  Json json = ResultsJson(seed, rules, {});
  for (const Setting& setting : settings) {
    Json& result = json["results"].emplace_back(ToJson(setting.result));
    for (size_t index = 0; index < sweeps.size(); ++index) {
      result["macros"][sweeps[index].macro] = setting.values[index];
    }
    result["checked"] = setting.checked;
  }
  return JsonText(json);
}

std::string JsonText(const Json& json, int indent) {
  std::string text;
  for (const char letter : json.dump(indent, ' ', false, Json::error_handler_t::replace)) {
    if (letter == '\x7f') {
      text += "\\u007f";  // Escape would write \x7f, which JSON lacks.
    } else {
      text += letter;
    }
  }
  return EscapeLines(text) + "\n";
}

}  // namespace okk
