#include "grader/leaderboard/scores.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace okk {
namespace {

class Field {
 public:
  Field(const BoardProblem& problem, const Terms& terms)
      : problem_(problem),
        terms_(terms),
        public_count_(problem.public_count()),
        cycles_(problem.cases.size()) {}

  // Until then every pass has first place, so Choose goes by the cases passed and their cycles.
  void Fill(const std::vector<Entrant>& entrants) {
    for (size_t position = 0; position < cycles_.size(); ++position) {
      for (const Entrant& entrant : entrants) {
        if (const auto cycles = entrant.scores[position].cycles)
          cycles_[position].push_back(*cycles);
      }
      std::ranges::sort(cycles_[position]);
    }
  }

  // `own` is the team's entry in the field, which it does not compete with.
  Score Rate(size_t position, Cycles cycles, int64_t submission, const Timeliness& timeliness,
             const Score& own) const {
    const std::vector<Cycles>& others = cycles_[position];
    const int place = static_cast<int>(std::ranges::lower_bound(others, cycles) - others.begin()) +
                      (own.cycles && *own.cycles < cycles ? 0 : 1);
    const double points =
        terms_.PointsFor({position, problem_.cases[position].lower_bound_cycles, cycles, place});
    return {cycles, place, submission,
            RoundedPoints(points * terms_.weight * (100 - timeliness.penalty_percent) / 100),
            timeliness.seconds_late};
  }

  std::vector<Score> Choose(std::vector<Candidate> candidates, const Entrant& team) const {
    auto only = std::ranges::find(candidates, team.final, &Candidate::submission);
    if (only == candidates.end() && terms_.one_submission) {
      std::vector<Merit> merits;
      merits.reserve(candidates.size());
      for (const Candidate& each : candidates) merits.push_back(MeritOf(each, team));
      only = candidates.begin() + (std::ranges::max_element(merits) - merits.begin());
    }
    if (only != candidates.end()) candidates = {*only};

    std::vector<Score> scores(cycles_.size());
    for (size_t position = 0; position < scores.size(); ++position) {
      if (position == public_count_) {
        std::erase_if(candidates, [&](const Candidate& each) { return !CountsIn(scores, each); });
      }
      for (const Candidate& each : candidates) {
        const Score score = ScoreOf(each, position, team);
        if (score.cycles && IsBetter(score, scores[position])) scores[position] = score;
      }
    }
    return scores;
  }

  static bool CountsIn(const std::vector<Score>& scores, const Candidate& candidate) {
    return std::ranges::count(scores, candidate.submission(), &Score::submission) > 0;
  }

 private:
  // Points, cases passed, speed, and earliness. The greater is the better.
  using Merit = std::tuple<double, int, double, int64_t>;

  // More speed for the same points is not worth being marked as late.
  static bool IsBetter(const Score& score, const Score& other) {
    const auto key = [](const Score& of) {
      return std::tuple(-of.points, of.seconds_late > 0, *of.cycles, of.submission);
    };
    return !other.cycles || key(score) < key(other);
  }

  Score ScoreOf(const Candidate& candidate, size_t position, const Entrant& team) const {
    const Cycles cycles = candidate.run->On(position);
    if (cycles == 0) return {};
    return Rate(position, cycles, candidate.submission(), candidate.timeliness,
                team.scores[position]);
  }

  Merit MeritOf(const Candidate& candidate, const Entrant& team) const {
    double points = 0;
    int passed = 0;
    double speed = 0;
    for (size_t position = 0; position < public_count_; ++position) {
      const Score score = ScoreOf(candidate, position, team);
      if (!score.cycles) continue;
      points += score.points;
      ++passed;
      speed += std::log(1.0 * problem_.cases[position].lower_bound_cycles / *score.cycles);
    }
    return {RoundedPoints(points), passed,
            candidate.timeliness.seconds_late > 0 ? -INFINITY : speed, -candidate.submission()};
  }

  const BoardProblem& problem_;
  const Terms& terms_;
  const size_t public_count_;
  std::vector<std::vector<Cycles>> cycles_;  // By case, in order.
};

bool IsLate(const Candidate& candidate) { return candidate.timeliness.seconds_late > 0; }

}  // namespace

bool IsEligible(const Candidate& candidate, const BoardProblem& problem, const Terms& terms) {
  const size_t public_count = problem.public_count();
  size_t passed = 0;
  for (size_t position = 0; position < public_count; ++position) {
    passed += candidate.run->On(position) > 0 ? 1 : 0;
  }
  return !candidate.timeliness.is_practice && passed >= (terms.must_pass_all ? public_count : 1);
}

int64_t FinalOf(std::span<const Choice> choices, std::span<const Candidate> candidates) {
  int64_t final = 0;
  for (const Choice& choice : choices) {
    if (choice.is_withdrawal) {
      if (final == choice.submission) final = 0;
    } else if (std::ranges::contains(candidates, choice.submission, &Candidate::submission)) {
      final = choice.submission;
    }
  }
  return final;
}

std::vector<Score> PunctualScores(const BoardProblem& problem, const Terms& terms,
                                  std::vector<Candidate> candidates) {
  std::erase_if(candidates, IsLate);
  return Field(problem, terms)
      .Choose(std::move(candidates), {std::vector<Score>(problem.cases.size())});
}

void AwardPoints(const BoardProblem& problem, const Terms& terms, std::vector<Entrant>& entrants) {
  Field field(problem, terms);
  for (Entrant& team : entrants) {
    std::vector<Candidate> punctual = team.candidates;
    std::erase_if(punctual, IsLate);
    if (!punctual.empty()) team.scores = field.Choose(std::move(punctual), team);
  }
  field.Fill(entrants);
  for (Entrant& team : entrants) {
    for (size_t position = 0; position < team.scores.size(); ++position) {
      Score& score = team.scores[position];
      if (score.cycles) score = field.Rate(position, *score.cycles, score.submission, {}, score);
    }
    if (std::ranges::none_of(team.candidates, IsLate)) continue;
    std::erase_if(team.candidates, [&](const Candidate& each) {
      return !IsLate(each) && !Field::CountsIn(team.scores, each);
    });
    std::vector<Score> scores = field.Choose(team.candidates, team);
    for (size_t position = 0; position < scores.size(); ++position) {
      scores[position].punctual_submission = team.scores[position].submission;
    }
    team.scores = std::move(scores);
  }
}

}  // namespace okk
