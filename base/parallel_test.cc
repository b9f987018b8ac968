#include "base/parallel.h"

#include <gtest/gtest.h>
#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cfenv>
#include <latch>
#include <map>
#include <mutex>
#include <set>
#include <thread>

#include "base/tasks.h"

namespace okk {
namespace {

bool HasTwoCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 && CPU_COUNT(&cores) > 1;
}

// Returns only if two threads run it at once.
void MeetInTwoPieces(const std::function<void()>& in_each = [] {}) {
  std::latch both(2);
  ParallelFor(2, 1, [&](int64_t, int64_t) {
    both.arrive_and_wait();
    in_each();
  });
}

size_t ThreadsOfSlowLoop() {
  std::mutex mutex;
  std::set<std::thread::id> threads;
  ParallelFor(20, 1, [&](int64_t, int64_t) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    const std::lock_guard lock(mutex);
    threads.insert(std::this_thread::get_id());
  });
  return threads.size();
}

int StatusOfForked(const std::function<bool()>& check) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(30);
    _exit(check() ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  return status;
}

TEST(ParallelFor, CutsTheSamePiecesForAnyJobs) {
  for (const int jobs : {1, 2, 7}) {
    const WorkingThread working(jobs);
    std::mutex mutex;
    std::multimap<int64_t, int64_t> pieces;
    ParallelFor(2, 1, [&](int64_t outer, int64_t) {
      ParallelFor(10 * outer, 4, [&](int64_t begin, int64_t end) {
        const std::lock_guard lock(mutex);
        pieces.emplace(begin, end);
      });
    });
    EXPECT_EQ(pieces, (std::multimap<int64_t, int64_t>{{0, 4}, {4, 8}, {8, 10}}));
  }
}

TEST(ParallelFor, TakesNoMoreThreadsThanJobsAreIdle) {
  RunTasks({{[] { EXPECT_EQ(ThreadsOfSlowLoop(), 1); }}}, 1);
  std::latch started(2), ended(2);
  const auto task = [&] {
    started.arrive_and_wait();
    EXPECT_EQ(ThreadsOfSlowLoop(), 1);
    ended.arrive_and_wait();
  };
  RunTasks({{task}, {task}}, 2);
}

TEST(ParallelFor, HasThePoolHoweverManyTasksWait) {
  if (!HasTwoCores()) GTEST_SKIP();
  constexpr int kWaiting = 300;
  std::latch started(kWaiting + 1), ended(1);
  std::vector<Task> tasks(kWaiting, {[&] {
                            started.count_down();
                            ended.wait();
                          }});
  tasks.push_back({[&] {
    started.arrive_and_wait();
    MeetInTwoPieces([&] { EXPECT_FALSE(ended.try_wait()); });
    ended.count_down();
  }});
  RunTasks(tasks, kWaiting + 2);
}

TEST(ParallelFor, GivesEachPieceTheCallersRounding) {
  if (!HasTwoCores()) GTEST_SKIP();
  for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TONEAREST}) {
    std::fesetround(mode);
    MeetInTwoPieces([&] { EXPECT_EQ(std::fegetround(), mode); });
    EXPECT_EQ(std::fegetround(), mode);
  }
}

TEST(ParallelFor, RethrowsAndStaysUsable) {
  if (!HasTwoCores()) GTEST_SKIP();
  const WorkingThread working(2);
  for (int round = 0; round < 3; ++round) {
    EXPECT_THROW(MeetInTwoPieces([] { throw std::range_error(""); }), std::range_error);
  }
}

TEST(ParallelFor, WorksOnBothSidesOfAFork) {
  if (!HasTwoCores()) GTEST_SKIP();
  const auto meets = [] { return MeetInTwoPieces(), true; };
  for (int round = 0; round < 10; ++round) {
    MeetInTwoPieces();
    EXPECT_EQ(StatusOfForked(meets), 0);
  }
  std::latch used(1), forked(1);
  const std::jthread other([&] {
    MeetInTwoPieces();
    used.count_down();
    forked.wait();
  });
  used.wait();
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(StatusOfForked([] { return ThreadsOfSlowLoop() == 1; }), 0);
  }
  MeetInTwoPieces();
  forked.count_down();
}

}  // namespace
}  // namespace okk
