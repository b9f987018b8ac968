// The last minutes of a large contest, through nginx, with the real server. Each team has the board
// open in a browser, and waits for each result as `submit` does. Halfway, the board freezes and the
// server gets SIGKILL.

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <ctime>
#include <mutex>
#include <thread>

#include "base/files.h"
#include "grader/cli/program.h"
#include "grader/leaderboard/server/client.h"
#include "grader/leaderboard/store/queue.h"
#include "grader/leaderboard/store/schema.h"
#include "grader/leaderboard/store/submissions.h"
#include "grader/leaderboard/store/teams.h"
#include "grader/leaderboard/test_board.h"
#include "tests/run_grader.h"
#include "tools/load_test/proxy.h"
#include "tools/load_test/workload.h"

namespace okk {
namespace {

using namespace std::chrono_literals;

constexpr double kPageRefreshSeconds = 30;
constexpr int kReaderThreads = 25;
constexpr double kOverload =
    1.05;  // Uploads over what `grade` could do, so that the judges never idle.
constexpr double kShareAtOnce = 0.1;
constexpr double kLeastThroughput = 0.8;

std::string Percentiles(std::vector<double> seconds) {
  if (seconds.empty()) return "none";
  std::ranges::sort(seconds);
  return fmt::format("{}; median {:.0f} ms, 99% within {:.0f} ms, slowest {:.0f} ms",
                     seconds.size(), 1e3 * seconds[seconds.size() / 2],
                     1e3 * seconds[seconds.size() * 99 / 100], 1e3 * seconds.back());
}

class Simulation {
 public:
  Simulation(int teams, int seconds) : seconds_(seconds) {
    Transaction transaction(database_, Transaction::kWrite);
    for (int team = 0; team < teams; ++team) {
      tokens_.push_back(IssueToken(database_, AddTeam(database_, fmt::format("team {}", team))));
    }
    transaction.Commit();
  }

  bool Run() {
    workload_.MeasureGrade(cores_);
    int uploads = 0;
    for (double work = 0;
         work < kOverload * seconds_ * workload_.grade_rate() || uploads < std::ssize(tokens_);) {
      work += workload_.KindOf(uploads++).cost();
    }
    StartServer("");  // It times the shipped solutions, which is no part of the last minutes.
    server_.reset();
    const std::string dates = fmt::format("deadline = {}\nfreeze = {}\n", IsoTime(Now() + seconds_),
                                          IsoTime(Now() + seconds_ / 2));
    const std::clock_t cpu_before = std::clock();
    start_ = Clock::now();
    StartServer(dates);
    {
      std::vector<std::jthread> people;
      people.reserve(kReaderThreads + uploads);
      for (int reader = 0; reader < kReaderThreads; ++reader)
        people.emplace_back([=, this] { Read(reader); });
      for (int upload = 0; upload < uploads; ++upload) {
        const double share =
            std::max(0.0, (1.0 * upload / uploads - kShareAtOnce) / (1 - kShareAtOnce));
        people.emplace_back([=, this] { Submit(upload, share * (seconds_ - 3)); });
      }
      Supervise(dates, uploads);
    }
    KillServer();
    proxy_cpu_seconds_ = proxy_.Stop();
    clients_cpu_seconds_ = 1.0 * (std::clock() - cpu_before) / CLOCKS_PER_SEC;
    workload_.MeasureGrade(cores_);
    const bool is_whole = ReportUploads(uploads);
    return ReportThroughput() && is_whole;
  }

 private:
  void StartServer(const std::string& dates) {
    WriteFile(
        contest_,
        dates +
            "scoring = \"speed\"\n[problems.softmax]\n[problems.depthwise]\n[problems.matmul]\n");
    server_.emplace(std::vector<std::string>{"serve", contest_, "--db", database_.path(), "--port",
                                             std::to_string(port_)});
    for (const Clock::time_point start = Clock::now(); server_->Output().empty();
         std::this_thread::sleep_for(20ms)) {
      if (SecondsSince(start) > 60) throw std::runtime_error(server_->Errors());
    }
  }

  void KillServer() {
    kill(server_->id(), SIGKILL);
    server_cpu_seconds_ += server_->Wait().cpu_seconds;
  }

  void SleepUntil(double second) const {
    std::this_thread::sleep_until(start_ + std::chrono::duration<double>(second));
  }

  // Returns when the last upload has been judged.
  void Supervise(const std::string& dates, int uploads) {
    for (Clock::time_point last = start_; answered_ < uploads || QueueLength(database_) > 0;) {
      std::this_thread::sleep_for(250ms);
      if (outages_ == 0 && SecondsSince(start_) > seconds_ / 2.0) {
        ++outages_;
        const Clock::time_point killed = Clock::now();
        KillServer();
        std::this_thread::sleep_for(1s);  // As the systemd unit does.
        StartServer(dates);
        outage_seconds_ = SecondsSince(killed);
        ++outages_;
      }
      const int64_t queued = QueueLength(database_);
      longest_queue_ = std::max(longest_queue_, queued);
      if (queued > 0) busy_seconds_ += SecondsSince(last);
      last = Clock::now();
    }
    is_over_ = true;
  }

  void Read(int reader) {
    const double period =
        kPageRefreshSeconds * kReaderThreads / static_cast<double>(tokens_.size());
    for (double due = period * reader / kReaderThreads; SleepUntil(due), !is_over_; due += period) {
      const int outages = outages_;
      const Clock::time_point start = Clock::now();
      int status = 0;
      try {
        status =
            SendHttp(proxy_.url(), {.path = "/", .headers = {{"Accept-Encoding", "gzip"}}}).status;
      } catch (const UnreachableError& error) {
        Complain(error.what());
      }
      const std::lock_guard lock(mutex_);
      if (status == 200) {
        page_seconds_.push_back(SecondsSince(start));
      } else {
        ++(outages == 1 || outages != outages_ ? pages_lost_in_outage_ : pages_lost_);
      }
    }
  }

  void Submit(int upload, double second) {
    SleepUntil(second);
    const ContestClient client(proxy_.url(), tokens_[upload % tokens_.size()]);
    std::string id;
    try {
      while (id.empty()) {
        const Clock::time_point start = Clock::now();
        try {
          id = client.Upload("", {workload_.SolutionFor(upload)});
        } catch (const UnreachableError&) {
          if (SecondsSince(start_) > seconds_) throw;
          std::this_thread::sleep_for(1s);
          continue;
        }
        const std::lock_guard lock(mutex_);
        upload_seconds_.push_back(SecondsSince(start));
        acknowledged_.emplace_back(std::stoll(id), upload);
      }
      ++answered_;
      const bool passed =
          client.AwaitResults(id, "json", [](std::string_view) {}).verdict == Verdict::kPass;
      if (passed != workload_.KindOf(upload).passes)
        Complain(fmt::format("submission {} has the wrong verdict", id));
    } catch (const UsageError& error) {
      if (id.empty()) ++answered_;
      Complain(error.what());
    }
  }

  void Complain(std::string_view fault) {
    fmt::print(stderr, "{}\n", fault);
    ++faults_;
  }

  bool ReportUploads(int uploads) {
    database_.CheckIntegrity();
    int lost = 0;
    for (const auto& [id, upload] : acknowledged_) {
      const bool is_whole =
          LoadSource(database_, id).files == workload_.SolutionFor(upload).source.files &&
          database_.Run("SELECT count(*) FROM runs WHERE submission = ?", id) == 1;
      lost += is_whole ? 0 : 1;
    }
    fmt::print("{} teams, {} s, {} cores, {} uploads; the queue reached {}\n", tokens_.size(),
               seconds_, cores_, uploads, longest_queue_);
    fmt::print("Acknowledged: {}\nLost or not judged once: {}; other faults: {}\n",
               Percentiles(upload_seconds_), lost, faults_.load());
    fmt::print("Pages: {}\nUnanswered: {} in the {:.1f} s after the kill, {} at other times\n",
               Percentiles(page_seconds_), pages_lost_in_outage_, outage_seconds_, pages_lost_);
    return lost == 0 && faults_ == 0 && pages_lost_ == 0;
  }

  bool ReportThroughput() const {
    double work = 0;
    for (const auto& [id, upload] : acknowledged_) work += workload_.KindOf(upload).cost();
    const double by_cpu = work / (server_cpu_seconds_ + proxy_cpu_seconds_);
    const double by_wall = work / busy_seconds_ / workload_.grade_rate();
    fmt::print(
        "CPU seconds: grade would take {:.0f}; the server took {:.0f}, nginx {:.0f}, the clients "
        "{:.0f}\n",
        work, server_cpu_seconds_, proxy_cpu_seconds_, clients_cpu_seconds_);
    fmt::print("Cores in use: {:.2f} by grade; {:.2f} by the server in the {:.0f} s with a queue\n",
               workload_.grade_rate(), server_cpu_seconds_ / busy_seconds_, busy_seconds_);
    fmt::print("Throughput against grade: {:.0f}% by CPU time, {:.0f}% by wall time\n",
               100 * by_cpu, 100 * by_wall);
    for (const Workload::Kind& kind : workload_.kinds()) {
      fmt::print("{}: {:.2f} CPU seconds in grade, so {:.0f} submissions an hour for each core\n",
                 kind.name, kind.cost(), 3600 * by_cpu / kind.cost());
    }
    return std::min(by_cpu, by_wall) >= kLeastThroughput;
  }

  const int seconds_;
  const int cores_ = static_cast<int>(std::thread::hardware_concurrency());
  const int port_ = FreeLoopbackPort();
  const std::string contest_ = ScratchPath("contest.toml");
  Database database_ = OpenBoard(ScratchPath("contest.db"));
  std::vector<std::string> tokens_;
  Workload workload_;
  Proxy proxy_{port_};
  std::optional<GraderProcess> server_;
  Clock::time_point start_;

  std::atomic<int> outages_ = 0;  // 1 during the outage, and 2 after it.
  std::atomic<int> answered_ = 0;
  std::atomic<int> faults_ = 0;
  std::atomic<bool> is_over_ = false;
  std::mutex mutex_;  // For the next five.
  std::vector<std::pair<int64_t, int>> acknowledged_;
  std::vector<double> upload_seconds_;
  std::vector<double> page_seconds_;
  int pages_lost_in_outage_ = 0;
  int pages_lost_ = 0;

  int64_t longest_queue_ = 0;
  double busy_seconds_ = 0;
  double outage_seconds_ = 0;
  double server_cpu_seconds_ = 0;
  double proxy_cpu_seconds_ = 0;
  double clients_cpu_seconds_ = 0;
};

ExitStatus RunSimulation(const Arguments& arguments) {
  Simulation simulation(static_cast<int>(arguments.Integer("teams", 1, 2000).value_or(500)),
                        static_cast<int>(arguments.Integer("seconds", 20, 3600).value_or(600)));
  return simulation.Run() ? ExitStatus::kSuccess : ExitStatus::kCaseFailed;
}

}  // namespace
}  // namespace okk

int main(int count, char** words) {
  const okk::Command command = {
      .description =
          "Fails if an upload is lost, a page goes unanswered while the server runs, or "
          "the judges stay below 80% of the throughput of grade.",
      .options = {{"teams", "N", "(default: 500)"},
                  {"seconds", "N", "until the deadline (default: 600)"}},
      .run = okk::RunSimulation};
  return okk::RunProgram([&] { return okk::RunCommand(command, {words + 1, words + count}); });
}
