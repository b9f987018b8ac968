#include "grader/leaderboard/views/wording.h"

#include <fmt/core.h>

#include <cmath>

#include "grader/report/results_table.h"

namespace okk {

Table::Column NumberColumn(std::string heading) {
  return {std::move(heading), Table::Align::kRight, kNameWidth};
}

std::string PointsText(double points) {
  return points == std::floor(points) ? fmt::format("{:.0f}", points)
                                      : fmt::format("{:.2f}", points);
}

std::string PointsPhrase(double points) {
  return fmt::format("{} point{}", PointsText(points), points == 1 ? "" : "s");
}

std::string LatenessText(UnixSeconds seconds) {
  const int64_t minutes = (seconds + 59) / 60;
  return fmt::format(
      "{} late", minutes < 120 ? Counted(minutes, "minute") : Counted((minutes + 59) / 60, "hour"));
}

std::string Counted(int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", Grouped(count), noun, count == 1 ? "" : "s");
}

std::string NumberList(std::span<const int64_t> numbers) {
  std::string list;
  for (const int64_t number : numbers) list += fmt::format("{}{}", list.empty() ? "" : ",", number);
  return list;
}

std::string CyclesText(std::optional<Cycles> cycles) { return cycles ? Grouped(*cycles) : ""; }

std::string DistanceText(std::optional<double> distance) {
  return distance ? RatioText(*distance) : "";
}

Cell ChangeCell(std::optional<Cycles> before, std::optional<Cycles> after) {
  if (!before || !after) return {};
  if (before == after) return {"same"};
  return {fmt::format("{:+.1f}%", 100.0 * (*after - *before) / *before),
          after < before ? Style::kGood : Style::kWarning};
}

Cell SubmissionCell(int64_t submission) {
  if (submission == 0) return {};
  return {std::to_string(submission), Style::kPlain, fmt::format("./?submission={}", submission)};
}

std::string ShapeText(const BoardCase& of) { return of.shape == of.name ? "" : of.shape; }

double OverBound(Cycles cycles, const BoardCase& on) {
  return static_cast<double>(cycles) / static_cast<double>(on.lower_bound_cycles);
}

std::string EditionFooter(const Edition& edition) {
  return fmt::format("Simulated cycles, {} rules. Edition {}{}, fingerprint {}.", edition.rules,
                     edition.id, edition.adopted ? "" : " (a draft)", edition.fingerprint);
}

}  // namespace okk
