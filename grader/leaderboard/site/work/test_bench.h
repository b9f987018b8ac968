// Runs the editor's tests beside the judges. A test is never stored and changes no rank, so its
// queue and its quota live in memory, and a restart forgets them.

#pragma once

#include <condition_variable>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "grader/judge/judge.h"
#include "grader/leaderboard/terms/time_zone.h"
#include "grader/report/language.h"

namespace okk {

struct TestOrder {
  int64_t team = 0;
  Solution solution;
  const Problem* problem = nullptr;
  Case test_case;
  Rules rules = Rules::kStrict;
  Language language = Language::kEnglish;  // Of its profile, like the next.
  std::string theme;
};

struct TestOutcome {
  CaseResult result;
  Seed seed;
  std::vector<std::string> files;
  std::string profile;  // A page, or empty.
};

struct TestState {
  int64_t ahead = 0;                           // Tests in the queue before it.
  std::shared_ptr<const TestOutcome> outcome;  // Null until it has run.
};

// Any thread may call it. A team has one test at a time, and only its last is kept.
class TestBench {
 public:
  explicit TestBench(int jobs) : jobs_(jobs) {}

  // Returns the test's name. Throws Refusal.
  std::string Order(TestOrder order, int64_t per_hour);

  // Throws Refusal unless it is the team's last, and is still kept.
  TestState Find(int64_t team, const std::string& name);

  int64_t UsedThisHour(int64_t team);

 private:
  struct Desk {
    std::string name;
    bool is_busy = false;
    std::shared_ptr<const TestOutcome> outcome;
    std::deque<UnixSeconds> orders;
  };

  Desk& DeskOf(int64_t team);
  void Work(const std::stop_token& stop);
  void Keep(int64_t team, TestOutcome outcome);

  const int jobs_;
  std::mutex mutex_;
  std::condition_variable_any ordered_;
  std::deque<TestOrder> queue_;
  std::map<int64_t, Desk> desks_;      // By team.
  std::deque<int64_t> finished_;       // The teams with an outcome, the oldest first.
  std::vector<std::jthread> workers_;  // Last, so that they end first.
};

}  // namespace okk
