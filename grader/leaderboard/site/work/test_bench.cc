#include "grader/leaderboard/site/work/test_bench.h"

#include <algorithm>
#include <ranges>

#include "base/pages.h"
#include "grader/leaderboard/access.h"
#include "grader/leaderboard/store/digest.h"
#include "grader/profile/page.h"
#include "grader/profile/record.h"

namespace okk {
namespace {

// With one, a single endless loop would hold up every other team.
constexpr int kTestSlots = 2;
constexpr size_t kMostKeptBytes = 256 * kMiB;

TestOutcome RunTest(const TestOrder& order, int jobs) {
  GradeOptions options{
      .seed = FreshSeed(), .rules = order.rules, .jobs = jobs, .ranked = true, .show_dumps = true};
  options.problems = {order.problem};
  options.cases = [&](const Problem& /*problem*/) { return std::vector{order.test_case}; };
  TestOutcome outcome{
      .seed = options.seed,
      .files = std::views::keys(order.solution.source.files) | std::ranges::to<std::vector>()};
  try {
    const Recording recording = RecordCase(order.solution, options);
    outcome.result = recording.result;
    const Speaking speaking(order.language);
    if (recording.result.cycles)
      outcome.profile = ProfilePage(recording, AddUp(recording), order.solution.source,
                                    {options.seed, options.rules, options.defines, order.theme});
  } catch (const std::exception& error) {
    outcome.result = {.verdict = Verdict::kJudgeError, .message = error.what()};
  }
  ReleaseSparePages();
  return outcome;
}

}  // namespace

TestBench::Desk& TestBench::DeskOf(int64_t team) {
  Desk& desk = desks_[team];
  std::erase_if(desk.orders, [now = Now()](UnixSeconds time) { return time <= now - kHour; });
  return desk;
}

std::string TestBench::Order(TestOrder order, int64_t per_hour) {
  const std::lock_guard lock(mutex_);
  Desk& desk = DeskOf(order.team);
  if (desk.is_busy) throw Refusal(429, Tr("your team's last test is still running"));
  if (std::ssize(desk.orders) >= per_hour) {
    throw Refusal(429, Say("a team may run {} tests in any hour; try again in {} s", per_hour,
                           desk.orders.front() + kHour - Now()));
  }
  desk.orders.push_back(Now());
  desk.name = RandomToken();
  desk.is_busy = true;
  desk.outcome = nullptr;
  std::erase(finished_, order.team);
  queue_.push_back(std::move(order));
  while (workers_.size() < kTestSlots)
    workers_.emplace_back([this](const std::stop_token& stop) { Work(stop); });
  ordered_.notify_one();
  return desk.name;
}

TestState TestBench::Find(int64_t team, const std::string& name) {
  const std::lock_guard lock(mutex_);
  const Desk& desk = DeskOf(team);
  if (desk.name != name || (!desk.is_busy && !desk.outcome))
    throw Refusal(404, Tr("that test is no longer kept; run it again"));
  const auto waiting = std::ranges::find(queue_, team, &TestOrder::team);
  return {waiting == queue_.end() ? 0 : waiting - queue_.begin() + 1, desk.outcome};
}

int64_t TestBench::UsedThisHour(int64_t team) {
  const std::lock_guard lock(mutex_);
  return std::ssize(DeskOf(team).orders);
}

void TestBench::Work(const std::stop_token& stop) {
  for (std::unique_lock lock(mutex_);
       ordered_.wait(lock, stop, [&] { return !queue_.empty(); }) && !stop.stop_requested();) {
    const TestOrder order = std::move(queue_.front());
    queue_.pop_front();
    lock.unlock();
    TestOutcome outcome = RunTest(order, jobs_);
    lock.lock();
    Keep(order.team, std::move(outcome));
  }
}

void TestBench::Keep(int64_t team, TestOutcome outcome) {
  Desk& desk = desks_[team];
  if (outcome.result.verdict == Verdict::kJudgeError && !desk.orders.empty())
    desk.orders.pop_back();
  desk.is_busy = false;
  desk.outcome = std::make_shared<TestOutcome>(std::move(outcome));
  finished_.push_back(team);
  size_t bytes = 0;
  for (const int64_t each : finished_) bytes += desks_[each].outcome->profile.size();
  for (; bytes > kMostKeptBytes && finished_.size() > 1; finished_.pop_front())
    bytes -= std::exchange(desks_[finished_.front()].outcome, nullptr)->profile.size();
}

}  // namespace okk
