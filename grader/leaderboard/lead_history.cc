#include "grader/leaderboard/lead_history.h"

#include <algorithm>
#include <ranges>
#include <span>

#include "grader/leaderboard/store/extensions.h"

namespace okk {
namespace {

constexpr int64_t kMostMoments = 61;

UnixSeconds TimeOf(const Candidate& candidate) { return candidate.run->submitted_at; }

// One team's work on one problem, as time goes on.
class Career {
 public:
  Career(const BoardProblem& problem, const Terms& terms, std::vector<Candidate> candidates,
         std::span<const Choice> choices)
      : problem_(problem),
        terms_(terms),
        candidates_(std::move(candidates)),
        choices_(choices),
        punctual_(problem.cases.size()) {
    std::ranges::stable_sort(candidates_, {}, TimeOf);
  }

  const std::vector<Candidate>& candidates() const { return candidates_; }

  // Times must not decrease from call to call.
  Entrant At(UnixSeconds time) {
    const size_t before = seen_;
    while (seen_ < candidates_.size() && TimeOf(candidates_[seen_]) <= time) {
      contending_.push_back(candidates_[seen_++]);
    }
    if (seen_ > before) {
      punctual_ = PunctualScores(problem_, terms_, contending_);
      std::erase_if(contending_, [&](const Candidate& each) {
        return !CameLate(each) &&
               !std::ranges::contains(punctual_, each.submission(), &Score::submission);
      });
    }
    const std::span seen = std::span(candidates_).first(seen_);
    const int64_t final = FinalOf(choices_ | std::views::filter([&](const Choice& each) {
                                    return each.time <= time;
                                  }) | std::ranges::to<std::vector>(),
                                  seen);
    if (final == 0 && std::ranges::none_of(contending_, CameLate)) return {punctual_};
    Entrant entrant{std::vector<Score>(punctual_.size()), contending_, final};
    if (final != 0 && !std::ranges::contains(contending_, final, &Candidate::submission)) {
      entrant.candidates.push_back(*std::ranges::find(seen, final, &Candidate::submission));
    }
    return entrant;
  }

 private:
  static bool CameLate(const Candidate& each) { return each.timeliness.seconds_late > 0; }

  const BoardProblem& problem_;
  const Terms& terms_;
  std::vector<Candidate> candidates_;
  std::span<const Choice> choices_;
  size_t seen_ = 0;
  std::vector<Candidate> contending_;  // Those seen that may still count without being chosen.
  std::vector<Score> punctual_;
};

// By problem, then by team.
using Careers = std::vector<std::vector<Career>>;

std::vector<UnixSeconds> MomentsOf(const Careers& careers, std::span<const Choice> choices) {
  UnixSeconds first = Horizon::kNever;
  UnixSeconds last = 0;
  std::vector<int64_t> submissions;
  for (const Career& career : careers | std::views::join) {
    for (const Candidate& each : career.candidates()) {
      first = std::min(first, TimeOf(each));
      last = std::max(last, TimeOf(each));
      submissions.push_back(each.submission());
    }
  }
  if (submissions.empty()) return {};
  std::ranges::sort(submissions);
  for (const Choice& choice : choices) {
    if (std::ranges::binary_search(submissions, choice.submission)) {
      last = std::max(last, choice.time);
    }
  }
  const int64_t gaps = std::min(kMostMoments - 1, last - first);
  std::vector<UnixSeconds> times = {first};
  for (int64_t gap = 1; gap <= gaps; ++gap) times.push_back(first + (last - first) * gap / gaps);
  return times;
}

void AddMoment(const Board& board, const Edition& edition,
               const std::map<std::string, Terms>& terms, UnixSeconds time, Careers& careers,
               LeadHistory& history) {
  // As in a ranking, of equal points those win that were reached first.
  std::vector<std::pair<double, int64_t>> merits(board.teams.size());
  for (const auto& [problem, own] : std::views::zip(edition.problems, careers)) {
    std::vector<Entrant> entrants;
    entrants.reserve(own.size());
    for (Career& career : own) entrants.push_back(career.At(time));
    AwardPoints(problem, terms.at(problem.name), entrants);
    for (const auto& [entrant, merit] : std::views::zip(entrants, merits)) {
      for (const Score& score : entrant.scores) {
        merit = {merit.first + score.points, std::min(merit.second, -score.submission)};
      }
    }
  }
  for (const auto& [team, merit] : std::views::zip(board.teams, merits)) {
    merit.first = RoundedPoints(merit.first);
    history.points[team.team].push_back(merit.first);
  }
  const auto best = std::ranges::max_element(merits);
  history.leaders.push_back(best->first > 0 ? board.teams[best - merits.begin()].team : 0);
}

}  // namespace

LeadHistory LoadLeadHistory(Database& database, const Board& board,
                            const std::map<std::string, Terms>& terms, UnixSeconds until) {
  Edition edition = board.edition;
  for (BoardProblem& problem : edition.problems) problem.cases.resize(problem.public_count());

  std::optional<Transaction> snapshot(std::in_place, database, Transaction::kRead);
  const Extensions extensions(database);
  std::vector<Choice> choices = LoadChoices(database);
  std::erase_if(choices, [&](const Choice& each) { return each.time > until; });
  std::vector<std::vector<Contender>> runs;
  runs.reserve(board.teams.size());
  for (const Standing& team : board.teams) {
    runs.push_back(LoadContenders(database, edition, team.team));
  }
  snapshot.reset();

  Careers careers;
  for (const BoardProblem& problem : edition.problems) {
    const Terms& own_terms = terms.at(problem.name);
    careers.emplace_back();
    for (const auto& [team, own_runs] : std::views::zip(board.teams, runs)) {
      const std::optional<UnixSeconds> extension = extensions.Of(team.team, problem.name);
      std::vector<Candidate> candidates;
      for (const Contender& run : own_runs) {
        if (run.problem != problem.id || run.submitted_at > until) continue;
        const Candidate candidate{&run, own_terms.Assess(run.submitted_at, run.arrival, extension)};
        if (IsEligible(candidate, problem, own_terms)) candidates.push_back(candidate);
      }
      careers.back().emplace_back(problem, own_terms, std::move(candidates),
                                  std::ranges::equal_range(choices, team.team, {}, &Choice::team));
    }
  }
  LeadHistory history{MomentsOf(careers, choices)};
  for (const UnixSeconds time : history.times) {
    AddMoment(board, edition, terms, time, careers, history);
  }
  return history;
}

}  // namespace okk
