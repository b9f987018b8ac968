// Results as JSON. docs/contestant/command-line.md defines every key.

#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "grader/judge/judge.h"
#include "grader/judge/tune.h"

namespace okk {

// Only declared here, because <nlohmann/json.hpp> is slow to compile.
using Json = nlohmann::ordered_json;

Json ToJson(const CaseResult& result);

// {"seed": ..., "rules": ..., "results": [...]}
Json ResultsJson(const Seed& seed, Rules rules, const std::vector<CaseResult>& results);
std::string ResultsJsonText(const Seed& seed, Rules rules, const std::vector<CaseResult>& results);

// The same, where each result also has "macros" and "checked".
std::string SettingsJsonText(const Seed& seed, Rules rules, const std::vector<Sweep>& sweeps,
                             const std::vector<Setting>& settings);

// Safe for a terminal, and ends in a line feed. Bytes that are not UTF-8 become U+FFFD. A negative
// indent gives one line.
std::string JsonText(const Json& json, int indent = 2);

}  // namespace okk
