// Scoring and time, on made-up results.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "grader/leaderboard/entry.h"
#include "grader/leaderboard/standings.h"
#include "grader/leaderboard/store/corrections.h"
#include "grader/leaderboard/store/extensions.h"
#include "grader/leaderboard/store/schema.h"
#include "grader/leaderboard/test_board.h"

namespace okk {
namespace {

constexpr UnixSeconds kDue = 1'000'000'000;
constexpr std::string_view kWithLatePeriod =
    "deadline = 2001-09-09T01:46:40Z\nlate = { hours = 48, percent_per_day = 25 }\n";

class ScoredBoard {
 public:
  explicit ScoredBoard(const std::string& settings, const std::string& of_problem = "",
                       int hidden = 0)
      : edition(AddMadeUpEdition(database, {"matmul"}, 3, hidden,
                                 fmt::format("{}\n[problems.matmul]\n{}", settings, of_problem))) {}

  int64_t Add(const std::string& team, const std::vector<Cycles>& cycles, UnixSeconds time = kDue) {
    return AddMadeUpRun(
        database, edition,
        {.team = team, .cycles = cycles, .time = time, .arrival = Arrival::kByClock});
  }

  Board Load(const Horizon& horizon = {}) {
    return LoadBoard(database, ParseContest(edition.contest, "test"), edition, horizon);
  }

  std::string Points(const Horizon& horizon = {}) {
    std::string text;
    for (const Standing& team : Load(horizon).teams)
      text += fmt::format("{}:{} ", team.name, team.points);
    return text;
  }

  Database database = OpenBoard(ScratchPath("board.db"));
  const Transaction batch{database, Transaction::kWrite};
  Edition edition;
};

TEST(Scoring, SpeedAndThresholdsGiveThePointsOfTheManual) {
  ScoredBoard speed(R"(scoring = "speed")", "weight = 0.5");
  speed.Add("a", {125, 400, kFails});
  EXPECT_EQ(speed.Points(), "a:52.5 ");

  ScoredBoard steps(R"(scoring = "thresholds"
thresholds = [{ points = 1 }, { over_bound = 1.5, points = 10 }, { over_bound = 3, points = 6 }])");
  steps.Add("a", {150, 151, 301});
  EXPECT_EQ(steps.Points(), "a:17 ");

  ScoredBoard cycles(R"(scoring = "thresholds")",
                     "cases = [0, 1, 2]\nthresholds = [{ cycles = [500, 600, 700], points = 4 }]");
  cycles.Add("a", {501, 600, 650});
  EXPECT_EQ(cycles.Points(), "a:8 ");
}

TEST(Scoring, KernelsFixedToOneShapeLoseWhenOneSubmissionCounts) {
  const auto play = [](const std::string& settings) {
    ScoredBoard board(settings);
    board.Add("narrow", {100, kFails, kFails});
    board.Add("narrow", {kFails, 100, kFails});
    board.Add("narrow", {kFails, kFails, 100});
    board.Add("general", {100, 900, kFails});
    board.Add("general", {500, 500, 500});
    return board.Points();
  };
  EXPECT_EQ(play(""), "narrow:18 general:16 ");
  EXPECT_EQ(play(R"(counting = "problem")"), "general:17 narrow:6 ");
  EXPECT_EQ(play("scoring = \"speed\"\nmust_pass_all = true"), "general:60 narrow:0 ");
}

TEST(Scoring, LateWorkTakesItsPlaceButDisplacesNobody) {
  ScoredBoard board((std::string(kWithLatePeriod)));
  board.Add("punctual", {200, 200, 200});
  board.Add("late", {300, 300, kFails});
  board.Add("late", {100, 250, 100}, kDue + 1);
  // 5 stays against 6 and 5 less a quarter, and the third case was not passed in time.
  EXPECT_EQ(board.Points(), "punctual:18 late:14.5 ");
  board.Add("too late", {100, 100, 100}, kDue + 2 * kDay + 1);
  EXPECT_EQ(board.Points(), "punctual:18 late:14.5 too late:0 ");
  SetExtension(board.database, RequireTeam(board.database, "too late").id, "matmul", kDue + kDay);
  EXPECT_EQ(board.Points(), "punctual:18 late:14.5 too late:9 ");
}

TEST(Scoring, HiddenCasesFollowTheFinalSubmission) {
  ScoredBoard board(R"(scoring = "speed")", "", 1);
  const int64_t careful = board.Add("a", {200, 200, 200, 977});
  board.Add("a", {100, 100, 100, kFails});
  EXPECT_EQ(board.Points(), "a:300 ");
  ChooseFinal(board.database, {.is_organiser = true}, careful, false);
  EXPECT_EQ(board.Points(), "a:250 ");
  ChooseFinal(board.database, {.is_organiser = true}, careful, true);
  EXPECT_EQ(board.Points(), "a:300 ");
}

// The rules as the manual words them, applied to the whole history.
struct Referee {
  struct Entry {
    std::string team;
    std::vector<Cycles> cycles;
    UnixSeconds time = 0;
    bool is_void = false;
  };

  // Negative if it does not count.
  double Share(const Entry& entry, UnixSeconds until) const {
    const auto own = extended.find(entry.team);
    const UnixSeconds late = entry.time - (own == extended.end() ? kDue : own->second);
    const auto passed = 3 - std::ranges::count(entry.cycles, kFails);
    if (entry.is_void || entry.time > until || late > 2 * kDay || passed < (must_pass_all ? 3 : 1))
      return -1;
    if (late <= 0) return 1;
    return late <= kDay ? 0.75 : 0.5;
  }

  double CasePoints(const Entry& entry, int position, UnixSeconds until) const {
    const Cycles cycles = entry.cycles[position];
    if (cycles == kFails) return 0;
    if (!by_places) return Share(entry, until) * 100 * kMadeUpBound / cycles;
    std::set<std::string> faster;
    for (const Entry& other : entries) {
      if (other.team != entry.team && Share(other, until) == 1 &&
          other.cycles[position] != kFails && other.cycles[position] < cycles) {
        faster.insert(other.team);
      }
    }
    return Share(entry, until) * (faster.size() < 5 ? 6.0 - faster.size() : 1.0);
  }

  double Points(const std::string& team, UnixSeconds until) const {
    std::array<double, 3> best_on_case = {};
    double best_whole = 0;
    for (const Entry& entry : entries) {
      if (entry.team != team || Share(entry, until) < 0) continue;
      double whole = 0;
      for (int position = 0; position < 3; ++position) {
        whole += CasePoints(entry, position, until);
        best_on_case[position] =
            std::max(best_on_case[position], CasePoints(entry, position, until));
      }
      best_whole = std::max(best_whole, whole);
    }
    return one_submission ? best_whole : best_on_case[0] + best_on_case[1] + best_on_case[2];
  }

  bool by_places = false;
  bool one_submission = false;
  bool must_pass_all = false;
  std::vector<Entry> entries;
  std::map<std::string, UnixSeconds> extended;
};

void TakeRandomStep(std::mt19937& random, ScoredBoard& board, Referee& referee) {
  const auto any_team = [&] { return referee.entries[random() % referee.entries.size()].team; };
  const unsigned kind = referee.entries.empty() ? 19 : random() % 20;
  if (kind < 3) {
    const size_t index = random() % referee.entries.size();
    bool& is_void = referee.entries[index].is_void;
    (is_void ? RestoreSubmission : VoidSubmission)(board.database, static_cast<int64_t>(index) + 1,
                                                   "why");
    is_void = !is_void;
  } else if (kind == 3) {
    const std::string team = any_team();
    SetExtension(board.database, RequireTeam(board.database, team).id, "matmul",
                 referee.extended[team] = kDue + kDay);
  } else if (kind == 4) {
    const std::string absorbed = any_team();
    const std::string kept = any_team();
    if (absorbed == kept) return;
    MergeTeams(board.database, RequireTeam(board.database, absorbed),
               RequireTeam(board.database, kept), "");
    RenameTeam(board.database, RequireTeam(board.database, absorbed),
               fmt::format("was {}", random()), "");
    for (Referee::Entry& entry : referee.entries) {
      if (entry.team == absorbed) entry.team = kept;
    }
    if (referee.extended.erase(absorbed) > 0) referee.extended[kept] = kDue + kDay;
  } else {
    Referee::Entry entry{
        std::to_string(random() % 9), {}, kDue + (static_cast<int>(random() % 16) - 8) * kDay / 2};
    while (entry.cycles.size() < 3)
      entry.cycles.push_back(random() % 4 == 0 ? kFails : 100 + random() % 9 * 50);
    AddMadeUpRun(board.database, board.edition,
                 {.team = entry.team,
                  .cycles = entry.cycles,
                  .time = entry.time,
                  .arrival = entry.time <= kDue ? Arrival::kInTime : Arrival::kByClock});
    referee.entries.push_back(entry);
  }
}

TEST(Scoring, AgreesWithARefereeThroughLatenessCorrectionsAndTime) {
  std::mt19937 random(11);
  for (Referee referee : std::vector<Referee>{
           {true}, {true, false, true}, {false}, {false, true}, {false, true, true}}) {
    ScoredBoard board(fmt::format("{}scoring = \"{}\"\ncounting = \"{}\"\nmust_pass_all = {}",
                                  kWithLatePeriod, referee.by_places ? "places" : "speed",
                                  referee.one_submission ? "problem" : "case",
                                  referee.must_pass_all));
    for (int step = 0; step < 70; ++step) {
      TakeRandomStep(random, board, referee);
      for (const UnixSeconds until :
           {Horizon::kNever, kDue + (static_cast<int>(random() % 6) - 3) * kDay}) {
        std::map<std::string, double> points;
        for (const Standing& team : board.Load({until}).teams) points[team.name] = team.points;
        for (int team = 0; team < 9; ++team) {
          const std::string name = std::to_string(team);
          ASSERT_NEAR(points[name], referee.Points(name, until), 1e-3)
              << board.edition.contest << step;
        }
      }
    }
  }
}

TEST(TimeZone, ReadsAndShowsLocalTimesThroughAChangeOfTheClocks) {
  const Contest contest = ParseContest(
      "time_zone = \"Europe/Paris\"\nstart = 2030-03-01T09:00:00\ndeadline = 2030-04-01T09:00:00",
      "");
  EXPECT_EQ(contest.terms.start, 1898582400);     // TZ=Europe/Paris date -d '2030-03-01 09:00' +%s
  EXPECT_EQ(contest.terms.deadline, 1901257200);  // The same for April, in summer time.
  EXPECT_EQ(contest.zone.Full(1901257201), "2030-04-01 09:00:01 UTC+02:00");
  for (const char* text :
       {"2030-04-01 09:00", "2030-04-01T09:00:00", "2030-04-01T07:00:00Z", "2030-04-01 15:00+08:00",
        "2030-04-01 09:00 UTC+02:00", "2030-04-01 07:00 UTC"}) {
    EXPECT_EQ(contest.zone.Parse(text), 1901257200) << text;
  }
  for (const char* text : {"2030-03-31 02:30", "2030-10-27 02:30", "2030-04-01", "01/04/2030 09:00",
                           "2030-02-30 09:00", "30-04-01 09:00", ""}) {
    EXPECT_THROW(contest.zone.Parse(text), UsageError) << text;
  }
  EXPECT_EQ(ParseContest("deadline = 2030-04-01T15:00:00+08:00", "").zone.Full(1901257200),
            "2030-04-01 15:00 UTC+08:00");
}

}  // namespace
}  // namespace okk
