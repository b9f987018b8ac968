#include "base/parallel.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_group.h>
#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <exception>
#include <mutex>
#include <optional>
#include <thread>

namespace okk {
namespace {

std::atomic<int> threads_at_work = 0;
thread_local int jobs_of_thread = 0;  // Zero unless it is counted there.
thread_local bool inside_piece = false;

// A forked process has none of its parent's threads, but all the locks that they held. So the pool
// is shut down before a fork, and starts again when it is needed. oneTBB refuses that while another
// thread that has used it is alive, and the child then does without.
class Pool {
 public:
  static Pool& OfProcess() {
    static auto* const pool = new Pool;  // Never destroyed: a thread may outlive main().
    return *pool;
  }

  // Returns whether this process can use it.
  bool Start() {
    const std::lock_guard lock(mutex_);
    if (!lost_ && !running_) running_ = tbb::task_scheduler_handle(tbb::attach());
    return !lost_;
  }

 private:
  Pool() {
    pthread_atfork([] { OfProcess().BeforeFork(); }, [] { OfProcess().AfterFork(false); },
                   [] { OfProcess().AfterFork(true); });
  }

  void BeforeFork() {
    mutex_.lock();
    if (lost_ || !running_ || tbb::finalize(running_, std::nothrow)) return;
    running_ = tbb::task_scheduler_handle(tbb::attach());
  }

  void AfterFork(bool is_child) {
    lost_ = lost_ || (is_child && running_);
    mutex_.unlock();
  }

  std::mutex mutex_;
  tbb::task_scheduler_handle running_;
  bool lost_ = false;
};

class Loop {
 public:
  Loop(int64_t count, int64_t grain, const std::function<void(int64_t, int64_t)>& body)
      : count_(count), grain_(grain), body_(body) {}

  // Another job may end at any time, so the caller looks for idle cores before each piece.
  void Run() {
    do {
      while (count_ - next_ > (helpers_ + 1) * grain_ && AddHelper()) continue;
    } while (RunPiece());
    if (team_) team_->group.wait();
    if (error_) std::rethrow_exception(error_);
  }

 private:
  struct Team {
    tbb::task_group_context context{tbb::task_group_context::isolated,
                                    tbb::task_group_context::fp_settings};
    tbb::task_group group{context};
  };

  bool AddHelper() {
    int working = threads_at_work;
    if (working >= jobs_ || !(team_ || Pool::OfProcess().Start())) return false;
    if (!team_) team_.emplace();
    if (!threads_at_work.compare_exchange_strong(working, working + 1)) return false;
    ++helpers_;
    team_->group.run([this] {
      while (threads_at_work <= jobs_ && RunPiece()) continue;
      --helpers_;
      --threads_at_work;
    });
    return true;
  }

  bool RunPiece() {
    const int64_t begin = next_.fetch_add(grain_);
    if (begin >= count_) return false;
    inside_piece = true;
    try {
      body_(begin, std::min(begin + grain_, count_));
    } catch (...) {
      next_ = count_;
      if (!failed_.exchange(true)) error_ = std::current_exception();
    }
    inside_piece = false;
    return true;
  }

  const int64_t count_;
  const int64_t grain_;
  const std::function<void(int64_t, int64_t)>& body_;
  const int jobs_ = jobs_of_thread;
  std::atomic<int64_t> next_ = 0;
  std::atomic<int> helpers_ = 0;
  std::atomic<bool> failed_ = false;
  std::exception_ptr error_;
  std::optional<Team> team_;
};

void SetJobs(int jobs) {
  threads_at_work += static_cast<int>(jobs > 0) - static_cast<int>(jobs_of_thread > 0);
  jobs_of_thread = jobs;
}

}  // namespace

void RunPieces(int64_t count, int64_t grain, const std::function<void(int64_t, int64_t)>& body) {
  if (inside_piece) {
    for (int64_t begin = 0; begin < count; begin += grain)
      body(begin, std::min(begin + grain, count));
    return;
  }
  static const int cores = std::max<int>(std::thread::hardware_concurrency(), 1);
  const WorkingThread working(jobs_of_thread > 0 ? jobs_of_thread : cores);
  Loop(count, grain, body).Run();
}

void ParallelFill(std::span<std::byte> bytes, std::byte value) {
  ParallelFor(std::ssize(bytes), kPieceBytes, [&](int64_t begin, int64_t end) {
    std::memset(&bytes[begin], static_cast<int>(value), end - begin);
  });
}

void ParallelCopy(std::span<const std::byte> from, std::byte* to) {
  ParallelFor(std::ssize(from), kPieceBytes, [&](int64_t begin, int64_t end) {
    std::memcpy(to + begin, &from[begin], end - begin);
  });
}

WorkingThread::WorkingThread(int jobs) : outer_jobs_(jobs_of_thread) { SetJobs(jobs); }

WorkingThread::~WorkingThread() { SetJobs(outer_jobs_); }

}  // namespace okk
