#include "grader/leaderboard/views/time_charts.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "grader/leaderboard/views/record_wording.h"
#include "grader/leaderboard/views/wording.h"
#include "grader/report/language.h"

namespace okk {
namespace {

constexpr size_t kLeadingLines = 5;
constexpr size_t kMostLeadLines = 7;
constexpr size_t kMostProgressDots = 400;

class TimeAxis {
 public:
  // A single moment stands at the right end.
  TimeAxis(UnixSeconds first, UnixSeconds last) : first_(std::min(first, last - 1)), last_(last) {}

  double operator()(UnixSeconds time) const {
    return static_cast<double>(time - first_) / static_cast<double>(last_ - first_);
  }

  // At round times of the zone, and few enough for a phone.
  std::vector<LineChart::Tick> Ticks(const TimeZone& zone) const {
    constexpr int kMostTicks = 5;
    UnixSeconds step = 60;
    for (const UnixSeconds minutes : {2, 5, 10, 15, 30, 60, 120, 180, 360, 720, 1440}) {
      if (step * kMostTicks <= last_ - first_) step = 60 * minutes;
    }
    if (step == kDay) step *= (last_ - first_) / (kMostTicks * kDay) + 1;
    const auto offset = [&](UnixSeconds time) {
      return TimeZone().Parse(zone.Short(time)) - time / 60 * 60;
    };
    std::vector<LineChart::Tick> ticks;
    for (UnixSeconds local = (first_ + offset(first_) + step - 1) / step * step;; local += step) {
      const UnixSeconds time = local - offset(local - offset(first_));
      if (time > last_) break;
      const std::string text = TimeZone().Short(local);  // "2030-03-15 18:00"
      ticks.push_back({(*this)(time), local % kDay == 0 ? text.substr(5, 5) : text.substr(11)});
    }
    return ticks;
  }

 private:
  UnixSeconds first_;
  UnixSeconds last_;
};

std::vector<const Standing*> ChartedTeams(const Board& board, const std::vector<int64_t>& leaders,
                                          std::initializer_list<int64_t> wanted) {
  std::vector<const Standing*> teams;
  const auto add = [&](const Standing* team) {
    if (team && !std::ranges::contains(teams, team)) teams.push_back(team);
  };
  for (const Standing& team : board.teams | std::views::take(kLeadingLines)) {
    if (team.points > 0) add(&team);
  }
  std::vector<int64_t> longest_first = leaders;
  std::ranges::stable_sort(longest_first, std::greater(),
                           [&](int64_t team) { return std::ranges::count(leaders, team); });
  for (const int64_t team : longest_first) {
    if (teams.size() < kMostLeadLines) add(board.Find(team));
  }
  for (const int64_t team : wanted) add(board.Find(team));
  std::ranges::sort(teams, {}, &Standing::rank);
  return teams;
}

std::vector<LineChart::Stretch> LeaderBand(const Board& board, const std::vector<int64_t>& leaders,
                                           const std::vector<const Standing*>& charted) {
  std::vector<LineChart::Stretch> band;
  const double width = 1.0 / static_cast<double>(leaders.size());
  double end = 0;
  for (const auto& reign : leaders | std::views::chunk_by(std::equal_to())) {
    const double start = std::exchange(end, end + width * static_cast<double>(reign.size()));
    const Standing* team = board.Find(reign.front());
    if (!team) continue;
    band.push_back({start, end, std::nullopt, team->name});
    if (const auto line = std::ranges::find(charted, team); line != charted.end()) {
      band.back().line = line - charted.begin();
    }
  }
  return band;
}

// Keeps the fastest pass of each case, and returns the distance of those.
std::optional<double> KeepFastest(const BoardProblem& problem, const JudgedRun& run,
                                  std::vector<std::optional<Cycles>>& fastest) {
  fastest.resize(problem.public_count());
  DistanceMean distance;
  for (const auto& [each, result, best] : std::views::zip(problem.cases, run.results, fastest)) {
    if (const std::optional<Cycles> cycles = PassingCycles(result)) {
      best = std::min(*cycles, best.value_or(*cycles));
    }
    if (best) distance.Add(each, *best);
  }
  return distance.value();
}

}  // namespace

LineChart LeadChart(const Findings& ranking, const LeadHistory& history, int64_t own_team,
                    int64_t shown_team) {
  const Board& board = ranking.board;
  if (history.times.size() < 2 || board.teams.empty()) return {};
  const TimeAxis x(history.times.front(), history.times.back());
  std::vector<int64_t> leaders = history.leaders;
  leaders.back() = board.teams.front().points > 0 ? board.teams.front().team : 0;
  const std::vector<const Standing*> teams = ChartedTeams(board, leaders, {own_team, shown_team});
  LineChart chart{.caption = Say("Points over time ({})", ranking.zone.name()),
                  .ticks = x.Ticks(ranking.zone),
                  .band_name = Tr("Leader"),
                  .band = LeaderBand(board, leaders, teams)};
  for (const UnixSeconds time : history.times) {
    chart.readings.push_back({{x(time), ranking.zone.Short(time)}});
  }
  for (const Standing* team : teams) {
    std::vector<double> points(history.times.size());
    if (history.points.contains(team->team)) points = history.points.at(team->team);
    points.back() = team->points;
    LineChart::Line line{.name = team->name, .figure = PointsText(team->points)};
    if (team->team == own_team) line.badge = Tr("you");
    for (const auto& [reading, value] : std::views::zip(chart.readings, points)) {
      line.points.push_back({reading.place.x, value});
      reading.figures.push_back(PointsText(value));
    }
    chart.lines.push_back(std::move(line));
  }
  return chart;
}

LineChart ProgressChart(const Findings& history, bool with_links) {
  std::vector<std::pair<const Record*, RunSummary>> passes;
  for (const Record& record : history.records) {
    RunSummary summary = Summarise(history.board, record);
    if (summary.distance && !record.submission.void_reason) passes.emplace_back(&record, summary);
  }
  if (passes.size() < 2) return {};
  const auto time_of = [](const auto& pass) { return pass.first->submission.submitted_at; };
  std::ranges::stable_sort(passes, {}, time_of);
  const TimeAxis x(time_of(passes.front()), time_of(passes.back()));
  LineChart chart{
      .scale = LineChart::Scale::kRatio,
      .caption = Say("Cycles over the lower bound ({}). Dots are submissions, hollow if "
                     "a case failed. Lines follow the fastest pass of each case.",
                     history.zone.name()),
      .ticks = x.Ticks(history.zone)};
  for (const BoardProblem& problem : history.board.edition.problems) {
    LineChart::Line line{problem.name};
    std::vector<std::optional<Cycles>> fastest;
    for (const auto& [index, pass] : std::views::enumerate(passes)) {
      const auto& [record, summary] = pass;
      if (summary.problem != &problem) continue;
      const double when = x(time_of(pass));
      line.points.push_back({when, KeepFastest(problem, *record->run, fastest).value()});
      if (passes.size() - index > kMostProgressDots) continue;
      const Submission& submission = record->submission;
      chart.dots.push_back({.line = chart.lines.size(),
                            .point = {when, *summary.distance},
                            .is_hollow = summary.passed < std::ssize(record->run->results),
                            .tooltip = fmt::format("#{} {}: {}, {}", submission.id, submission.name,
                                                   DistanceText(summary.distance),
                                                   history.zone.Short(submission.submitted_at)),
                            .link = with_links ? SubmissionCell(submission.id).link : ""});
    }
    if (line.points.empty()) continue;
    line.figure = DistanceText(line.points.back().value);
    chart.lines.push_back(std::move(line));
  }
  return chart;
}

}  // namespace okk
