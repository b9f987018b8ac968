#include "grader/leaderboard/lead_history.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

#include "grader/leaderboard/store/corrections.h"
#include "grader/leaderboard/store/extensions.h"
#include "grader/leaderboard/store/schema.h"
#include "grader/leaderboard/test_board.h"

namespace okk {
namespace {

constexpr UnixSeconds kLeadDeadline = 600;

void AddRandomWork(Database& database, const Edition& edition, std::mt19937& random) {
  constexpr int kSubmissions = 40;
  for (int64_t id = 1; id <= kSubmissions; ++id) {
    MadeUpRun run{fmt::format("team {}", random() % 5), {}, random() % 2};
    while (run.cycles.size() < 3) run.cycles.push_back(100 * (random() % 6));
    run.time = 25 * id;
    run.arrival = run.time > kLeadDeadline ? Arrival::kByClock : Arrival::kInTime;
    AddMadeUpRun(database, edition, run);
    if (random() % 10 == 0) VoidSubmission(database, id, "by chance");
    if (random() % 5 == 0) {
      AddChoice(database,
                {1 + static_cast<int64_t>(random() % id), run.time + 1, random() % 3 == 0});
    }
  }
  SetExtension(database, 1, "matmul", kLeadDeadline + 200);
}

// The reference is the ranking as of each moment, which reads the board afresh.
TEST(LeadHistory, AgreesWithTheRankingAsOfEachMoment) {
  std::mt19937 random(1);
  for (int round = 0; round < 8; ++round) {
    Database database = OpenBoard(ScratchPath("board.db"));
    const Transaction batch(database, Transaction::kWrite);
    const Edition edition = AddMadeUpEdition(database, {"matmul", "softmax"}, 3);
    AddRandomWork(database, edition, random);
    Contest contest = ParseContest("[problems.matmul]\n[problems.softmax]", "test");
    std::map<std::string, Terms> terms;
    for (ContestProblem& entry : contest.problems) {
      entry.terms = terms[entry.problem->name()] = {
          .scoring = round % 2 == 0 ? Scoring::kPlaces : Scoring::kSpeed,
          .one_submission = (round & 2) != 0,
          .must_pass_all = (round & 4) != 0,
          .deadline = kLeadDeadline,
          .late_seconds = 300,
          .late_percent_per_day = 20};
    }
    const UnixSeconds until = round % 3 == 0 ? 700 : Horizon::kNever;
    const Board board = LoadBoard(database, contest, edition, {until});
    const LeadHistory history = LoadLeadHistory(database, board, terms, until);
    ASSERT_EQ(history.times.size(), 61);
    ASSERT_LE(history.times.back(), until);
    for (size_t moment = 0; moment < history.times.size(); ++moment) {
      const Board then = LoadBoard(database, contest, edition, {history.times[moment]});
      ASSERT_EQ(history.leaders[moment], then.teams.front().team) << round << " " << moment;
      for (const auto& [team, points] : history.points) {
        ASSERT_EQ(points[moment], then.Find(team) ? then.Find(team)->points : 0) << round;
      }
    }
    for (const Standing& team : board.teams) {
      EXPECT_EQ(history.points.at(team.team).back(), team.points);
    }
  }
}

}  // namespace
}  // namespace okk
