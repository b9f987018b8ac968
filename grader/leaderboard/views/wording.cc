#include "grader/leaderboard/views/wording.h"

#include <fmt/core.h>

#include <cmath>

#include "grader/report/language.h"
#include "grader/report/results_table.h"

namespace okk {

Table::Column NumberColumn(std::string heading) {
  return {std::move(heading), Table::Align::kRight, kNameWidth, true};
}

Table::Column NameColumn(std::string heading, int width) {
  return {std::move(heading), Table::Align::kLeft, width, true};
}

Table::Column ShapeColumn() { return {.heading = "shape", .max_width = 70, .labels_row = true}; }

std::string PointsText(double points) {
  return points == std::floor(points) ? fmt::format("{:.0f}", points)
                                      : fmt::format("{:.2f}", points);
}

std::string PointsPhrase(double points) {
  return points == 1 ? Tr("1 point") : Say("{} points", PointsText(points));
}

std::string LatenessText(UnixSeconds seconds) {
  const int64_t minutes = (seconds + 59) / 60;
  if (minutes == 1) return Tr("1 minute late");
  return minutes < 120 ? Say("{} minutes late", minutes)
                       : Say("{} hours late", Grouped((minutes + 59) / 60));
}

std::string CasesPhrase(int64_t count) {
  return count == 1 ? Tr("1 case") : Say("{} cases", Grouped(count));
}

std::string SubmissionsPhrase(int64_t count) {
  return count == 1 ? Tr("1 submission") : Say("{} submissions", Grouped(count));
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
  if (before == after) return {Tr("same")};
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
  return Say("Simulated cycles, {} rules. Edition {}{}, fingerprint {}.", edition.rules, edition.id,
             edition.adopted ? "" : Tr(" (a draft)"), Tr(edition.fingerprint));
}

}  // namespace okk
