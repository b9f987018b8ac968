// Values as every answer for programs writes them.

#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "grader/leaderboard/views/findings.h"
#include "grader/report/json.h"

namespace okk {

template <class T>
Json OrNull(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

// A whole number has no decimal point.
Json PointsJson(double points);

Json TimeJson(std::optional<UnixSeconds> time);

// What a problem's terms add to its object, and the contest's to a ranking or a history.
void AddProblemTerms(const Terms& terms, Json& json);
void AddContestTerms(const Findings& findings, Json& json);

// A row for each object, and a column for each key.
std::string ListCsv(const Json& list, const std::vector<std::string>& keys);

}  // namespace okk
