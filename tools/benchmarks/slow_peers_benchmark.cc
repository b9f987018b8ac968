// Times the board's page alone, and beside 500 connections that are silent, that drip a head and
// that drip an upload. Fails if a median is over 1.5 times that of the page alone.

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <thread>

#include "base/arithmetic.h"
#include "grader/leaderboard/http/raw_connection.h"
#include "grader/leaderboard/http/send.h"
#include "grader/leaderboard/server/site.h"
#include "grader/leaderboard/store/schema.h"
#include "grader/leaderboard/test_board.h"

namespace okk {
namespace {

constexpr int kSlowPeers = 500;
constexpr int kTurns = 25;
constexpr int kRequestsInRound = 40;
constexpr std::chrono::milliseconds kDripPause{200};
constexpr double kMostSlowdown = 1.5;

struct Crowd {
  std::string name;
  int peers = 0;
  std::string opening;  // Those that send one go on to drip.
  std::vector<double> milliseconds;
};

void TimeRound(int port, Crowd& crowd) {
  std::deque<RawConnection> peers;
  for (int count = 0; count < crowd.peers; ++count) peers.emplace_back(port).Send(crowd.opening);
  const std::jthread dripper([&](const std::stop_token& stop) {
    while (!stop.stop_requested() && !crowd.opening.empty()) {
      for (const RawConnection& peer : peers) peer.Send("a");
      std::this_thread::sleep_for(kDripPause);
    }
  });
  for (int count = 0; count < kRequestsInRound; ++count) {
    const auto start = std::chrono::steady_clock::now();
    if (SendHttp(fmt::format("http://127.0.0.1:{}", port), {.path = "/"}).status != 200) {
      throw std::runtime_error("the board did not answer");
    }
    crowd.milliseconds.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
            .count());
  }
}

bool SlowPeersDelayNobody() {
  Database database = OpenBoard(ScratchPath("board.db"));
  const Edition edition = AddMadeUpEdition(database, {"matmul"}, 15);
  for (int team = 0; team < 60; ++team) {
    AddMadeUpRun(database, edition, {std::to_string(team), std::vector<Cycles>(15, 1000 + team)});
  }
  const HttpServer server("127.0.0.1", 0, ContestSite(database.path(), kMiB, [] {}));
  std::vector<Crowd> crowds = {{"none"},
                               {"silent", kSlowPeers},
                               {"dripping a head", kSlowPeers, "GET / HTTP/1.1\r\nA: "},
                               {"dripping an upload", kSlowPeers, UploadHead(kMiB)}};
  // In turns, so that other work on the machine weighs on all alike.
  for (int round = 0; round < kTurns; ++round) {
    for (Crowd& crowd : crowds) TimeRound(server.port(), crowd);
  }
  const auto median = [](Crowd& crowd) {
    std::ranges::sort(crowd.milliseconds);
    return crowd.milliseconds[crowd.milliseconds.size() / 2];
  };
  bool holds = true;
  fmt::print("other connections   median ms  ratio\n");
  for (Crowd& crowd : crowds) {
    const double ratio = median(crowd) / median(crowds.front());
    fmt::print("{:<18}  {:>9.2f}  {:>5.2f}\n", crowd.name, median(crowd), ratio);
    holds &= ratio <= kMostSlowdown;
  }
  return holds;
}

}  // namespace
}  // namespace okk

int main() { return okk::SlowPeersDelayNobody() ? 0 : 1; }
