#include "grader/leaderboard/standings.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "grader/leaderboard/store/runs.h"
#include "grader/leaderboard/store/shipped.h"

namespace okk {
namespace {

Standing BlankStanding(const Edition& edition, int64_t team, std::string name) {
  Standing standing{.team = team, .name = std::move(name)};
  for (const BoardProblem& problem : edition.problems) {
    standing.scores.emplace_back(problem.cases.size());
  }
  return standing;
}

void AddUp(const Edition& edition, Standing& standing) {
  DistanceMean distance;
  for (size_t problem = 0; problem < standing.scores.size(); ++problem) {
    for (size_t position = 0; position < standing.scores[problem].size(); ++position) {
      const Score& score = standing.scores[problem][position];
      if (!score.cycles) continue;
      standing.points += PointsFor(score.place);
      ++standing.passed;
      distance.Add(edition.problems[problem].cases[position], *score.cycles);
    }
  }
  standing.distance = distance.value();
}

void AwardPlaces(std::vector<Standing>& teams, size_t problem, size_t position) {
  std::vector<std::pair<Cycles, Score*>> passes;
  for (Standing& team : teams) {
    Score& score = team.scores[problem][position];
    if (score.cycles) passes.emplace_back(*score.cycles, &score);
  }
  std::sort(passes.begin(), passes.end());
  for (int index = 0; index < std::ssize(passes); ++index) {
    const bool tied = index > 0 && passes[index].first == passes[index - 1].first;
    passes[index].second->place = tied ? passes[index - 1].second->place : index + 1;
  }
}

int64_t NewestCountingSubmission(const Standing& team) {
  int64_t newest = 0;
  for (const std::vector<Score>& scores : team.scores) {
    for (const Score& score : scores) newest = std::max(newest, score.submission);
  }
  return newest;
}

std::vector<Standing> InOrderOfRank(std::vector<Standing> teams) {
  std::vector<std::tuple<int, int64_t, size_t>> keys;
  for (size_t index = 0; index < teams.size(); ++index) {
    keys.emplace_back(-teams[index].points, NewestCountingSubmission(teams[index]), index);
  }
  std::sort(keys.begin(), keys.end());
  std::vector<Standing> ranked;
  for (const auto& [points, newest, index] : keys) {
    ranked.push_back(std::move(teams[index]));
    ranked.back().rank = static_cast<int>(ranked.size());
  }
  return ranked;
}

std::vector<Standing> LoadTeams(Database& database, const Edition& edition) {
  std::vector<Standing> teams;
  for (Team& team : TeamsThatSubmitted(database)) {
    teams.push_back(BlankStanding(edition, team.id, std::move(team.name)));
  }
  for (size_t problem = 0; problem < edition.problems.size(); ++problem) {
    for (const Best& best : LoadBests(database, edition.problems[problem])) {
      if (best.position >= std::ssize(edition.problems[problem].cases)) continue;
      const auto team = std::ranges::lower_bound(teams, best.team, {}, &Standing::team);
      teams.at(team - teams.begin()).scores[problem].at(best.position) = {
          .cycles = best.cycles, .submission = best.submission};
    }
    for (size_t position = 0; position < edition.problems[problem].cases.size(); ++position) {
      AwardPlaces(teams, problem, position);
    }
  }
  for (Standing& team : teams) AddUp(edition, team);
  return InOrderOfRank(std::move(teams));
}

void AddReferences(Database& database, size_t problem, Board& board) {
  const auto add = [&](const ShippedTimes& times, bool is_silicon) {
    Standing standing = BlankStanding(board.edition, 0, times.name);
    for (size_t position = 0; position < standing.scores[problem].size(); ++position) {
      standing.scores[problem][position].cycles = times.cycles.at(position);
    }
    AddUp(board.edition, standing);
    if (standing.passed == 0) return;
    const auto slower = std::ranges::find_if(board.references, [&](const ReferenceRow& other) {
      return other.problem == problem && other.standing.distance > standing.distance;
    });
    board.references.insert(slower, {problem, is_silicon, std::move(standing)});
  };
  for (const ShippedTimes& times : LoadShippedTimes(database, board.edition.problems[problem])) {
    add(times, false);
  }
  ShippedTimes records{.name = "silicon record"};
  for (const BoardCase& each : board.edition.problems[problem].cases) {
    records.cycles.push_back(each.record_cycles);
  }
  add(records, true);
}

}  // namespace

const Standing* Board::Find(int64_t team) const {
  const auto found = std::ranges::find(teams, team, &Standing::team);
  return found == teams.end() ? nullptr : &*found;
}

int PointsFor(int place) { return place == 0 ? 0 : std::max(7 - place, 1); }

void DistanceMean::Add(const BoardCase& on, Cycles cycles) {
  if (on.hidden) return;
  log_sum_ += std::log(static_cast<double>(cycles) / static_cast<double>(on.lower_bound_cycles));
  ++count_;
}

std::optional<double> DistanceMean::value() const {
  return count_ == 0 ? std::nullopt : std::optional(std::exp(log_sum_ / count_));
}

Board LoadBoard(Database& database, const Edition& edition) {
  const Transaction snapshot(database, Transaction::kRead);
  Board board{edition, LoadTeams(database, edition)};
  for (size_t problem = 0; problem < edition.problems.size(); ++problem) {
    AddReferences(database, problem, board);
  }
  return board;
}

}  // namespace okk
