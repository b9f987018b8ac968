#include "grader/leaderboard/views/json_values.h"

#include <cmath>

#include "grader/leaderboard/views/csv.h"

namespace okk {

Json PointsJson(double points) {
  return points == std::floor(points) ? Json(static_cast<int64_t>(points)) : Json(points);
}

Json TimeJson(std::optional<UnixSeconds> time) { return time ? Json(IsoTime(*time)) : Json(); }

void AddProblemTerms(const Terms& terms, Json& json) {
  json["weight"] = PointsJson(terms.weight);
  json["start"] = TimeJson(terms.start);
  json["deadline"] = TimeJson(terms.deadline);
  for (const Threshold& threshold : terms.thresholds) {
    Json& added = json["thresholds"].emplace_back();
    added["points"] = PointsJson(threshold.points);
    if (threshold.over_bound) added["over_bound"] = *threshold.over_bound;
    if (!threshold.cycles.empty()) added["cycles"] = threshold.cycles;
  }
}

void AddContestTerms(const Findings& findings, Json& json) {
  const Terms& terms = findings.terms;
  json["scoring"] = ScoringName(terms.scoring);
  json["counting"] = terms.one_submission ? "problem" : "case";
  json["must_pass_all"] = terms.must_pass_all;
  json["time_zone"] = findings.zone.name();
  json["start"] = TimeJson(terms.start);
  json["late_hours"] = PointsJson(1.0 * terms.late_seconds / kHour);
  json["late_percent_per_day"] = PointsJson(terms.late_percent_per_day);
  json["practice"] = findings.allows_practice;
  json["freeze"] = TimeJson(findings.freeze);
  json["frozen"] = findings.IsFrozen();
  json["as_of"] = TimeJson(findings.as_of);
  json["announcements"] = Json::array();
  for (const Announcement& each : findings.announcements) {
    Json& added = json["announcements"].emplace_back();
    added["announcement"] = each.id;
    added["posted_at"] = IsoTime(each.posted_at);
    added["problem"] = each.problem.empty() ? Json() : Json(each.problem);
    added["text"] = each.text;
  }
}

std::string ListCsv(const Json& list, const std::vector<std::string>& keys) {
  std::vector<std::string> headings;
  headings.reserve(keys.size());
  for (const std::string& key : keys) headings.push_back(CsvText(key));
  std::string csv = CsvLine(headings);
  for (const Json& item : list) {
    std::vector<std::string> fields;
    for (const std::string& key : keys) {
      const Json value = item.value(key, Json());
      if (value.is_string()) {
        fields.push_back(CsvText(value.get<std::string>()));
      } else {
        fields.push_back(value.is_null() ? "" : value.dump());
      }
    }
    csv += CsvLine(fields);
  }
  return csv;
}

}  // namespace okk
