// Runs the submissions that count, so that the search for copies can compare their calls. That may
// take minutes, so it has a thread of its own, and it leaves all other cores to the judges.

#pragma once

#include <mutex>
#include <string>
#include <thread>

namespace okk {

class Tracing {
 public:
  struct State {
    bool is_running = false;
    int done = 0;  // Of one problem, like the next.
    int total = 0;
    std::string failure;  // Of the last run.
  };

  // Both are for any thread. Start does nothing while it runs.
  void Start(const std::string& database_path);
  State state() const;

 private:
  void Run(const std::string& database_path);

  mutable std::mutex mutex_;
  State state_;
  std::jthread thread_;  // Last, so that it has ended before the others go.
};

}  // namespace okk
