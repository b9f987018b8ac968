#include "grader/leaderboard/terms/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace okk {
namespace {

constexpr double kMostPoints = 1e6;
constexpr double kMostLateHours = 24 * 366;

std::optional<double> ReadNumber(const toml::table& table, std::string_view key, double least,
                                 double most) {
  const toml::node* node = table.get(key);
  if (!node) return std::nullopt;
  const double value = node->is_number() ? node->value_or<double>(NAN) : NAN;
  if (!(value >= least && value <= most)) {
    RefuseSetting(*node, fmt::format("{} must be a number from {} to {}", key, least, most));
  }
  return value;
}

// The index of the word. The first is the default.
size_t ReadChoice(const toml::table& table, std::string_view key,
                  const std::vector<std::string_view>& words) {
  const toml::node* node = table.get(key);
  if (!node) return 0;
  const auto word = std::ranges::find(words, node->value_or(std::string_view()));
  if (word == words.end()) {
    RefuseSetting(*node, fmt::format(R"({} must be "{}")", key, fmt::join(words, R"(" or ")")));
  }
  return word - words.begin();
}

std::vector<Cycles> ReadCycleLimits(const toml::node& list, size_t case_count) {
  if (case_count == 0) RefuseSetting(list, "a threshold in cycles belongs in a problem's table");
  const std::string kind = fmt::format(
      "a list of {} positive whole numbers, one for each public and then each hidden case",
      case_count);
  std::vector<Cycles> limits;
  for (const toml::node& node : Expect<toml::array>(list, "cycles", kind)) {
    limits.push_back(*Expect<int64_t>(node, "cycles", kind));
  }
  if (limits.size() != case_count || std::ranges::min(limits) < 1) {
    RefuseSetting(list, fmt::format("cycles must be {}", kind));
  }
  return limits;
}

void ReadThresholds(const toml::table& table, size_t case_count, Terms& terms) {
  const toml::node* list = table.get("thresholds");
  if (!list) return;
  if (terms.scoring != Scoring::kThresholds) {
    RefuseSetting(*list, R"(thresholds need scoring = "thresholds")");
  }
  terms.thresholds.clear();
  for (const toml::node& node : Expect<toml::array>(
           *list, "thresholds", "a list such as [{ over_bound = 2, points = 9 }]")) {
    const toml::table& step = ExpectKeys(node, "a threshold", {"points", "over_bound", "cycles"});
    if (!step.contains("points") || step.size() > 2) {
      RefuseSetting(node, "a threshold has points, and at most one of over_bound and cycles");
    }
    const toml::node* cycles = step.get("cycles");
    terms.thresholds.push_back(
        {*ReadNumber(step, "points", 0, kMostPoints),
         ReadNumber(step, "over_bound", 1, kMostPoints),
         cycles ? ReadCycleLimits(*cycles, case_count) : std::vector<Cycles>()});
  }
}

void ReadPeriod(const toml::table& table, const toml::table& file, Terms& terms) {
  if (const std::optional<UnixSeconds> start = ReadTime(table, "start", file)) {
    if (!terms.HasStarted(*start)) {
      RefuseSetting(*table.get("start"), "a problem cannot start before the contest does");
    }
    terms.start = start;
  }
  if (const auto deadline = ReadTime(table, "deadline", file)) terms.deadline = deadline;
  if (terms.start && terms.deadline && *terms.deadline <= *terms.start) {
    RefuseSetting(*table.get(table.contains("deadline") ? "deadline" : "start"),
                  "the deadline must come after the start");
  }
}

void ReadLatePeriod(const toml::node& node, Terms& terms) {
  const toml::table& late = ExpectKeys(node, "[late]", {"hours", "percent_per_day"});
  if (late.size() != 2) RefuseSetting(node, "[late] needs both hours and percent_per_day");
  terms.late_seconds = std::llround(*ReadNumber(late, "hours", 0, kMostLateHours) * kHour);
  terms.late_percent_per_day = *ReadNumber(late, "percent_per_day", 0, 100);
}

}  // namespace

void RefuseSetting(const toml::node& node, std::string cause) {
  throw SettingError{node.source().begin.line, std::move(cause)};
}

const toml::table& ExpectKeys(const toml::node& node, std::string_view owner,
                              const std::vector<std::string_view>& keys) {
  const toml::table& table = Expect<toml::table>(node, owner, "a table");
  for (const auto& [key, value] : table) {
    if (std::ranges::count(keys, key.str()) > 0) continue;
    RefuseSetting(
        value, fmt::format("{} takes {} and {}, not {}", owner,
                           fmt::join(keys.begin(), keys.end() - 1, ", "), keys.back(), key.str()));
  }
  return table;
}

bool ReadSwitch(const toml::table& table, std::string_view key) {
  const toml::node* node = table.get(key);
  return node && *Expect<bool>(*node, key, "true or false, without quotes");
}

std::optional<UnixSeconds> ReadTime(const toml::table& table, std::string_view key,
                                    const toml::table& file) {
  const toml::node* node = table.get(key);
  if (!node) return std::nullopt;
  const toml::date_time moment = *Expect<toml::date_time>(
      *node, key, "a date and time without quotes, such as 2030-03-15T18:00:00+08:00");
  if (!moment.offset && !file.contains("time_zone")) {
    RefuseSetting(*node, fmt::format("{} needs its zone, as in 2030-03-15T18:00:00+08:00, unless "
                                     "the contest sets time_zone",
                                     key));
  }
  const cctz::civil_second local(moment.date.year, moment.date.month, moment.date.day,
                                 moment.time.hour, moment.time.minute, moment.time.second);
  if (moment.offset) return local - cctz::civil_second() - UnixSeconds{60} * moment.offset->minutes;
  return ParseAt(*node, [&] { return ReadZone(file).Resolve(local); });
}

TimeZone ReadZone(const toml::table& file) {
  if (const toml::node* node = file.get("time_zone")) {
    const std::string& name = *Expect<std::string>(*node, "time_zone", "in quotes");
    return ParseAt(*node, [&] { return TimeZone(name); });
  }
  const std::optional<toml::date_time> deadline = file["deadline"].value<toml::date_time>();
  return deadline && deadline->offset ? TimeZone(std::chrono::minutes(deadline->offset->minutes))
                                      : TimeZone();
}

Terms ReadContestTerms(const toml::table& file) {
  Terms terms{.scoring = static_cast<Scoring>(
                  ReadChoice(file, "scoring",
                             {ScoringName(Scoring::kPlaces), ScoringName(Scoring::kSpeed),
                              ScoringName(Scoring::kThresholds)})),
              .one_submission = ReadChoice(file, "counting", {"case", "problem"}) == 1,
              .must_pass_all = ReadSwitch(file, "must_pass_all")};
  ReadThresholds(file, 0, terms);
  ReadPeriod(file, file, terms);
  if (const toml::node* late = file.get("late")) ReadLatePeriod(*late, terms);
  return terms;
}

Terms ReadProblemTerms(const toml::table& table, size_t case_count, const toml::table& file) {
  Terms terms = ReadContestTerms(file);
  terms.weight = ReadNumber(table, "weight", 0, kMostPoints).value_or(1);
  ReadThresholds(table, case_count, terms);
  ReadPeriod(table, file, terms);
  if (terms.scoring == Scoring::kThresholds && terms.thresholds.empty()) {
    RefuseSetting(*file.get("scoring"), "each problem needs thresholds, its own or the contest's");
  }
  return terms;
}

}  // namespace okk
