#include "grader/leaderboard/standings.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "grader/leaderboard/fingerprint.h"
#include "grader/leaderboard/store/extensions.h"
#include "grader/leaderboard/store/runs.h"
#include "grader/leaderboard/store/shipped.h"

namespace okk {
namespace {

Standing BlankStanding(const Edition& edition, std::string name) {
  Standing standing{.name = std::move(name)};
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
      standing.points += score.points;
      ++standing.passed;
      distance.Add(edition.problems[problem].cases[position], *score.cycles);
    }
  }
  standing.points = RoundedPoints(standing.points);
  standing.distance = distance.value();
}

int64_t NewestCountingSubmission(const Standing& team) {
  int64_t newest = 0;
  for (const std::vector<Score>& scores : team.scores) {
    for (const Score& score : scores) newest = std::max(newest, score.submission);
  }
  return newest;
}

// The order of creation would tell where in the roster an alias stands.
std::vector<Standing> InOrderOfRank(std::vector<Standing> teams, bool shows_aliases) {
  std::vector<std::tuple<double, int64_t, std::string, size_t>> keys;
  keys.reserve(teams.size());
  for (size_t index = 0; index < teams.size(); ++index) {
    keys.emplace_back(-teams[index].points, NewestCountingSubmission(teams[index]),
                      shows_aliases ? teams[index].alias : "", index);
  }
  std::sort(keys.begin(), keys.end());
  std::vector<Standing> ranked;
  for (const auto& [points, newest, alias, index] : keys) {
    ranked.push_back(std::move(teams[index]));
    ranked.back().rank = static_cast<int>(ranked.size());
  }
  return ranked;
}

// Gathers what the teams have to show for each problem.
class EntrantLoader {
 public:
  EntrantLoader(Database& database, const Edition& edition, const Horizon& horizon,
                const std::vector<Team>& teams)
      : database_(database),
        edition_(edition),
        horizon_(horizon),
        teams_(teams),
        extensions_(database),
        irregular_(IrregularSubmissions(database)),
        first_unseen_(horizon.until == Horizon::kNever
                          ? std::nullopt
                          : FirstSubmissionAfter(database, horizon.until)) {
    for (const Choice& choice : LoadChoices(database)) {
      if (IsSeen(choice.team, choice.time)) choices_[choice.team].push_back(choice);
    }
  }

  // In the order of the teams.
  std::vector<Entrant> Load(const BoardProblem& problem, const Terms& terms) {
    std::vector<Entrant> entrants(teams_.size(), {std::vector<Score>(problem.cases.size())});
    std::vector<bool> needs_history(teams_.size(), terms.one_submission || terms.must_pass_all);
    if (!terms.one_submission && !terms.must_pass_all) {
      for (const Best& best : LoadBests(database_, problem)) {
        const auto team = std::ranges::lower_bound(teams_, best.team, {}, &Team::id);
        if (team == teams_.end() || team->id != best.team ||
            best.position >= std::ssize(problem.cases))
          continue;
        const size_t index = team - teams_.begin();
        entrants[index].scores[best.position] = {.cycles = best.cycles,
                                                 .submission = best.submission};
        if (MayNotCount(best.submission)) needs_history[index] = true;
      }
    }
    for (size_t index = 0; index < teams_.size(); ++index) {
      if (needs_history[index] || choices_.contains(teams_[index].id)) {
        entrants[index] = FromHistory(teams_[index].id, problem, terms);
      }
    }
    return entrants;
  }

 private:
  bool IsSeen(int64_t team, UnixSeconds time) const {
    return time <= horizon_.until || team == horizon_.live_team;
  }

  bool MayNotCount(int64_t submission) const {
    return (first_unseen_ && submission >= *first_unseen_) ||
           std::ranges::binary_search(irregular_, submission);
  }

  Entrant FromHistory(int64_t team, const BoardProblem& problem, const Terms& terms) {
    if (!histories_.contains(team)) histories_[team] = LoadContenders(database_, edition_, team);
    const std::optional<UnixSeconds> extension = extensions_.Of(team, problem.name);
    Entrant entrant{std::vector<Score>(problem.cases.size())};
    for (const Contender& each : histories_[team]) {
      if (each.problem != problem.id || !IsSeen(team, each.submitted_at)) continue;
      const Candidate candidate{&each, terms.Assess(each.submitted_at, each.arrival, extension)};
      if (IsEligible(candidate, problem, terms)) entrant.candidates.push_back(candidate);
    }
    if (const auto choices = choices_.find(team); choices != choices_.end()) {
      entrant.final = FinalOf(choices->second, entrant.candidates);
    }
    return entrant;
  }

  Database& database_;
  const Edition& edition_;
  const Horizon& horizon_;
  const std::vector<Team>& teams_;
  const Extensions extensions_;
  const std::vector<int64_t> irregular_;
  const std::optional<int64_t> first_unseen_;
  std::map<int64_t, std::vector<Choice>> choices_;
  std::map<int64_t, std::vector<Contender>> histories_;
};

std::vector<Standing> LoadTeams(Database& database, const Contest& contest, const Edition& edition,
                                const Horizon& horizon) {
  const std::vector<Team> teams = TeamsThatSubmitted(database, horizon.until, horizon.live_team);
  std::vector<Standing> standings;
  standings.reserve(teams.size());
  for (const Team& team : teams) {
    standings.push_back({.team = team.id, .name = team.name, .alias = team.alias});
  }
  EntrantLoader loader(database, edition, horizon, teams);
  for (const BoardProblem& problem : edition.problems) {
    const Terms& terms = contest.TermsOf(problem.name);
    std::vector<Entrant> entrants = loader.Load(problem, terms);
    AwardPoints(problem, terms, entrants);
    for (size_t index = 0; index < teams.size(); ++index) {
      standings[index].scores.push_back(std::move(entrants[index].scores));
      standings[index].finals.push_back(entrants[index].final);
    }
  }
  for (Standing& team : standings) AddUp(edition, team);
  return InOrderOfRank(std::move(standings), contest.shows_aliases);
}

void AddReferences(Database& database, size_t problem, Board& board) {
  const auto add = [&](const ShippedTimes& times, bool is_silicon) {
    Standing standing = BlankStanding(board.edition, times.name);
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

double Standing::PointsOn(size_t problem) const {
  double sum = 0;
  for (const Score& score : scores[problem]) sum += score.points;
  return RoundedPoints(sum);
}

void DistanceMean::Add(const BoardCase& on, Cycles cycles) {
  if (on.hidden) return;
  log_sum_ += std::log(static_cast<double>(cycles) / static_cast<double>(on.lower_bound_cycles));
  ++count_;
}

std::optional<double> DistanceMean::value() const {
  return count_ == 0 ? std::nullopt : std::optional(std::exp(log_sum_ / count_));
}

Board LoadBoard(Database& database, const Contest& contest, const Edition& edition,
                const Horizon& horizon) {
  const Transaction snapshot(database, Transaction::kRead);
  Board board{edition, LoadTeams(database, contest, edition, horizon)};
  for (size_t problem = 0; problem < edition.problems.size(); ++problem) {
    AddReferences(database, problem, board);
  }
  return board;
}

Board LoadBoard(Database& database, const Edition& edition) {
  return LoadBoard(database, ContestOf(database, edition, HiddenCases::kSkip), edition);
}

}  // namespace okk
