#include "grader/leaderboard/views/gradebook.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "grader/leaderboard/store/acts.h"
#include "grader/leaderboard/store/extensions.h"
#include "grader/leaderboard/store/roster.h"
#include "grader/leaderboard/views/json_values.h"
#include "grader/leaderboard/views/wording.h"

namespace okk {
namespace {

void AddProblemGrades(const BoardProblem& problem, const std::vector<Score>& scores, Json& row) {
  const auto cell = [&](std::string_view column) -> Json& {
    return row[fmt::format("{} {}", problem.name, column)];
  };
  double points = 0;
  UnixSeconds late = 0;
  std::set<int64_t> submissions;
  for (const Score& score : scores) {
    points += score.points;
    late = std::max(late, score.seconds_late);
    if (score.submission != 0) submissions.insert(score.submission);
  }
  cell("points") = PointsJson(RoundedPoints(points));
  // Rounded up, so that a second late is not shown as none.
  cell("hours late") = PointsJson(std::ceil(100.0 * late / kHour) / 100);
  cell("submissions") = fmt::format("{}", fmt::join(submissions, " "));
  for (size_t position = 0; position < scores.size(); ++position) {
    cell(fmt::format("case {}", problem.cases[position].name)) =
        PointsJson(scores[position].points);
  }
}

Json GradebookRow(const Findings& ranking, const Team& team, const Extensions& extensions) {
  const Standing* standing = ranking.board.Find(team.id);
  Json row;
  row["status"] = team.status == TeamStatus::kActive ? (standing ? "ranked" : "nothing ranked")
                                                     : TeamStatusName(team.status);
  row["rank"] = standing ? Json(standing->rank) : Json();
  row["points"] = PointsJson(standing ? standing->points : 0);
  const std::vector<BoardProblem>& problems = ranking.board.edition.problems;
  for (size_t index = 0; index < problems.size(); ++index) {
    const BoardProblem& problem = problems[index];
    AddProblemGrades(problem,
                     standing ? standing->scores[index] : std::vector<Score>(problem.cases.size()),
                     row);
    const std::optional<UnixSeconds> until = extensions.Of(team.id, problem.name);
    row[fmt::format("{} extension", problem.name)] =
        until ? Json(ranking.zone.Full(*until)) : Json();
  }
  return row;
}

}  // namespace

std::string RenderGradebook(Database& database, const Findings& ranking, std::string_view format) {
  MemberDetails details = LoadMemberDetails(database);
  const Extensions extensions(database);
  const Json blank = GradebookRow(ranking, {}, extensions);
  // A roster may have a column of its own such as "status".
  const auto column_of = [&](const std::string& heading) {
    return heading == "team" || blank.contains(heading) ? fmt::format("roster {}", heading)
                                                        : heading;
  };
  std::vector<std::string> columns = {"team"};
  for (const std::string& heading : details.headings) columns.push_back(column_of(heading));
  if (ranking.shows_aliases) columns.emplace_back("alias");
  for (const auto& item : blank.items()) columns.push_back(item.key());

  Json rows = Json::array();
  for (const Team& team : AllTeams(database)) {
    if (!team.IsListed()) continue;
    Json& row = rows.emplace_back();
    row["team"] = team.name;
    for (const std::string& heading : details.headings) {
      row[column_of(heading)] = details.values[team.id][heading];
    }
    if (ranking.shows_aliases) row["alias"] = team.alias;
    row.update(GradebookRow(ranking, team, extensions));
  }
  return format == "json" ? JsonText({{"final", ranking.is_final}, {"teams", rows}})
                          : ListCsv(rows, columns);
}

std::string RenderLog(Database& database, const TimeZone& zone, std::string_view format,
                      Colour colour) {
  Json list = Json::array();
  DocumentSection section;
  for (const Act& act : LoadActs(database)) {
    list.push_back({{"time", IsoTime(act.time)},
                    {"actor", act.actor},
                    {"action", act.action},
                    {"subject", act.subject},
                    {"reason", act.reason}});
    // The subject of that act is a whole contest file.
    const std::string subject = act.action == "settings" ? "a new contest file" : act.subject;
    section.items.push_back(
        {fmt::format("{}, {}, {}: {}", zone.Full(act.time), act.actor, act.action, subject),
         act.reason.empty() ? "" : fmt::format("(reason: {})", act.reason)});
  }
  if (format == "json") return JsonText({{"acts", list}});
  if (format == "csv") return ListCsv(list, {"time", "actor", "action", "subject", "reason"});
  if (list.empty()) section.notes.emplace_back("The log is empty.");
  return DocumentText({.sections = {section}}, colour);
}

}  // namespace okk
