#include "tools/benchmarks/host/measure.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <stdexcept>
#include <thread>

#include "base/files.h"
#include "grader/leaderboard/test_board.h"

namespace okk::benchmarks {

std::vector<double> MedianSeconds(const std::vector<Action>& actions, int rounds, double pause) {
  using Seconds = std::chrono::duration<double>;
  std::vector<std::vector<double>> times(actions.size());
  for (int round = 0; round < rounds; ++round) {
    for (size_t index = 0; index < actions.size(); ++index) {
      std::this_thread::sleep_for(Seconds(pause));
      const auto start = std::chrono::steady_clock::now();
      actions[index]();
      times[index].push_back(Seconds(std::chrono::steady_clock::now() - start).count());
    }
  }
  std::vector<double> medians;
  for (std::vector<double>& each : times) {
    std::ranges::sort(each);
    medians.push_back(each[each.size() / 2]);
  }
  return medians;
}

GraderRun Grader(const Words& arguments) {
  GraderRun run = RunGrader(arguments);
  if (run.status != 0) throw std::runtime_error(run.out + run.err);
  return run;
}

void Spawn(Words command) {
  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  pid_t id = 0;
  int status = 0;
  if (posix_spawnp(&id, words[0], nullptr, nullptr, words.data(), environ) != 0 ||
      waitpid(id, &status, 0) < 0 || status != 0) {
    throw std::runtime_error(command[0] + " failed");
  }
}

std::string BestKernel(const std::string& problem) {
  return ResourcePath("solutions") / problem / "best.c";
}

std::filesystem::path FreshFolder() {
  std::filesystem::path folder = ScratchPath("files");
  std::filesystem::create_directories(folder);
  return folder;
}

}  // namespace okk::benchmarks
