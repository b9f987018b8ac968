#include "grader/leaderboard/views/data.h"

#include <fmt/core.h>

#include "grader/leaderboard/views/copies_views.h"
#include "grader/leaderboard/views/csv.h"
#include "grader/leaderboard/views/json_values.h"

namespace okk {
namespace {

Json EditionJson(const Edition& edition) {
  Json json;
  json["edition"] = edition.id;
  json["fingerprint"] = edition.fingerprint;
  json["rules"] = edition.rules;
  return json;
}

Json ProblemJson(const BoardProblem& problem) {
  Json json;
  json["problem"] = problem.name;
  json["device"] = problem.device;
  json["fingerprint"] = problem.fingerprint;
  for (const BoardCase& each : problem.cases) {
    Json& added = json["cases"].emplace_back();
    added["case"] = each.name;
    added["hidden"] = each.hidden;
    if (each.shape.empty()) continue;
    added["shape"] = each.shape;
    added["lower_bound_cycles"] = each.lower_bound_cycles;
  }
  return json;
}

Json CyclesJson(const std::vector<Score>& scores) {
  Json cycles = Json::array();
  for (const Score& score : scores) cycles.push_back(OrNull(score.cycles));
  return cycles;
}

void AddStanding(const Standing& team, Json& json) {
  json["rank"] = team.rank;
  json["team"] = team.name;
  json["points"] = PointsJson(team.points);
  json["distance"] = OrNull(team.distance);
  json["passed"] = team.passed;
}

// Lists that follow the problem's cases are a tenth the size of an object for each case.
void AddScores(const Edition& edition, const Standing& team, Json& json) {
  json["problems"] = Json::object();
  for (size_t problem = 0; problem < edition.problems.size(); ++problem) {
    Json places = Json::array();
    Json submissions = Json::array();
    Json points = Json::array();
    UnixSeconds late = 0;
    bool passed_any = false;
    for (const Score& score : team.scores[problem]) {
      places.push_back(score.place > 0 ? Json(score.place) : Json());
      submissions.push_back(score.place > 0 ? Json(score.submission) : Json());
      points.push_back(PointsJson(score.points));
      late = std::max(late, score.seconds_late);
      passed_any |= score.place > 0;
    }
    if (!passed_any) continue;
    Json& added = json["problems"][edition.problems[problem].name];
    added["cycles"] = CyclesJson(team.scores[problem]);
    added["places"] = std::move(places);
    added["submissions"] = std::move(submissions);
    added["points"] = std::move(points);
    added["seconds_late"] = late;
    added["final_submission"] = team.finals[problem] != 0 ? Json(team.finals[problem]) : Json();
  }
}

void AddRanking(const Findings& findings, Json& json) {
  const Board& board = findings.board;
  json["name"] = findings.title;
  json["deadline"] = TimeJson(findings.terms.deadline);
  json["closed_at"] = TimeJson(findings.closed_at);
  json["final"] = findings.is_final;
  json["queue_length"] = findings.queue_length;
  if (!findings.judge_errors.empty()) json["judge_errors"] = findings.judge_errors;
  AddContestTerms(findings, json);
  json["problems"] = Json::array();
  for (const BoardProblem& problem : board.edition.problems) {
    AddProblemTerms(findings.problem_terms.at(problem.name),
                    json["problems"].emplace_back(ProblemJson(problem)));
  }
  json["references"] = Json::array();
  for (const ReferenceRow& row : board.references) {
    Json& added = json["references"].emplace_back();
    added["name"] = row.standing.name;
    added["problem"] = board.edition.problems[row.problem].name;
    added["distance"] = OrNull(row.standing.distance);
    added["cycles"] = CyclesJson(row.standing.scores[row.problem]);
  }
  json["teams"] = Json::array();
  for (const Standing& team : board.teams) {
    Json& added = json["teams"].emplace_back();
    AddStanding(team, added);
    AddScores(board.edition, team, added);
  }
}

Json SubmissionsJson(const Findings& findings) {
  Json list = Json::array();
  for (const Record& record : findings.records) {
    const RunSummary summary = Summarise(findings.board, record);
    Json& json = list.emplace_back();
    json["submission"] = record.submission.id;
    json["team"] = record.team;
    json["solution"] = record.submission.name;
    json["submitted_at"] = IsoTime(record.submission.submitted_at);
    json["queue_position"] = OrNull(record.queue_position);
    json["cancelled"] = record.submission.cancelled;
    json["seed"] = record.submission.seed;
    json["problem"] = summary.problem ? summary.problem->name : "";
    json["passed"] = summary.passed;
    json["distance"] = OrNull(summary.distance);
    json["counts_on"] = summary.counting_cases;
    json["void_reason"] = OrNull(record.submission.void_reason);
    json["practice"] = record.timeliness.is_practice;
    json["seconds_late"] = record.timeliness.seconds_late;
    json["penalty_percent"] = PointsJson(record.timeliness.penalty_percent);
    json["final"] = summary.is_final;
  }
  return list;
}

Json ResultsListJson(const Findings& findings) {
  Json list = Json::array();
  for (const Record& record : findings.records) {
    if (!record.run) continue;
    const RunSummary summary = Summarise(findings.board, record);
    for (size_t position = 0; position < record.run->results.size(); ++position) {
      Json& json = list.emplace_back(ToJson(record.run->results[position]));
      json["submission"] = record.submission.id;
      if (!summary.problem) continue;
      json["fingerprint"] = summary.problem->fingerprint;
      json["previous_best_cycles"] = OrNull(record.run->previous_bests[position]);
      json["counts"] = summary.team_scores[position].submission == record.submission.id;
    }
  }
  return list;
}

std::string StandingCsv(const Standing& standing, std::string_view name) {
  const bool is_team = standing.team != 0;
  std::vector<std::string> fields = {
      is_team ? std::to_string(standing.rank) : "", CsvText(name),
      is_team ? PointsJson(standing.points).dump() : "",
      standing.distance ? fmt::format("{:.4f}", *standing.distance) : "",
      std::to_string(standing.passed)};
  for (const std::vector<Score>& scores : standing.scores) {
    for (const Score& score : scores) {
      fields.push_back(score.cycles ? std::to_string(*score.cycles) : "");
    }
  }
  return CsvLine(fields);
}

std::string RankingCsv(const Board& board) {
  std::vector<std::string> headings = {"rank", "team", "points", "distance", "passed"};
  for (const BoardProblem& problem : board.edition.problems) {
    for (const BoardCase& each : problem.cases) {
      headings.push_back(CsvText(fmt::format("{} {}", problem.name, each.name)));
    }
  }
  std::string csv = CsvLine(headings);
  for (const Standing& team : board.teams) csv += StandingCsv(team, team.name);
  for (const ReferenceRow& row : board.references) {
    csv += StandingCsv(row.standing, fmt::format("{}: {}", board.edition.problems[row.problem].name,
                                                 row.standing.name));
  }
  return csv;
}

}  // namespace

std::string FindingsJson(const Findings& findings) {
  const Board& board = findings.board;
  Json json = EditionJson(board.edition);
  switch (findings.question.view) {
    case View::kRanking:
      AddRanking(findings, json);
      return JsonText(json, /*indent=*/-1);
    case View::kCopies:
    case View::kSimilar:
    case View::kEvidence:
      AddCopiesJson(findings, json);
      break;
    case View::kHistory:
      json["team"] = findings.team->name;
      json["status"] = TeamStatusName(findings.team->status);
      json["alias"] = findings.shows_aliases ? Json(findings.team->alias) : Json();
      AddContestTerms(findings, json);
      json["extensions"] = Json::object();
      for (const auto& [problem, until] : findings.extensions)
        json["extensions"][problem] = IsoTime(until);
      if (const Standing* team = board.Find(findings.team->id)) {
        AddStanding(*team, json);
        AddScores(board.edition, *team, json);
      }
      json["submissions"] = SubmissionsJson(findings);
      break;
    case View::kSubmissions:
    case View::kComparison:
      json["seed"] = findings.records.front().submission.seed;
      json["frozen"] = findings.IsFrozen();
      if (const Standing* team = board.Find(findings.records.front().submission.team)) {
        AddStanding(*team, json);
      }
      json["submissions"] = SubmissionsJson(findings);
      json["results"] = ResultsListJson(findings);
      break;
  }
  return JsonText(json);
}

std::string FindingsCsv(const Findings& findings) {
  switch (findings.question.view) {
    case View::kRanking:
      return RankingCsv(findings.board);
    case View::kCopies:
    case View::kSimilar:
    case View::kEvidence:
      return CopiesCsv(findings);
    case View::kHistory:
      return ListCsv(SubmissionsJson(findings),
                     {"submission", "solution", "submitted_at", "queue_position", "problem",
                      "passed", "distance", "void_reason", "practice", "seconds_late", "final"});
    default:
      return ListCsv(ResultsListJson(findings),
                     {"submission", "solution", "problem", "case", "verdict", "cycles",
                      "previous_best_cycles", "counts", "message"});
  }
}

std::string RejudgeJson(const RejudgeOutcome& outcome) {
  Json json = EditionJson(outcome.after.edition);
  json["adopted"] = outcome.after.edition.adopted;
  json["judged"] = outcome.judged;
  json["judge_errors"] = outcome.judge_errors;
  json["before"] = EditionJson(outcome.before.edition);
  json["teams"] = Json::array();
  for (const Standing& team : outcome.after.teams) {
    Json& added = json["teams"].emplace_back();
    AddStanding(team, added);
    AddStanding(*outcome.before.Find(team.team), added["before"]);
  }
  return JsonText(json);
}

}  // namespace okk
