#include "grader/cli/edit_loop/watch.h"

#include <fmt/chrono.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <cerrno>
#include <chrono>
#include <filesystem>
#include <set>
#include <system_error>
#include <thread>
#include <utility>

#include "base/usage_error.h"
#include "grader/report/table.h"

namespace okk {
namespace {

constexpr std::chrono::milliseconds kTick(50);
// Stamps miss a header in a folder that is new, and two saves within a coarse clock's tick.
constexpr int kTicksBetweenReads = 40;

class SourceWatcher {
 public:
  SourceWatcher(const std::vector<std::string>& paths, const std::vector<std::string>& defines)
      : paths_(paths), defines_(defines) {
    Read();
  }

  void AwaitChange() {
    do {
      for (int tick = 0; tick < kTicksBetweenReads && TakeStamps() == stamps_; ++tick) {
        std::this_thread::sleep_for(kTick);
      }
      // An editor saves in several steps.
      for (Stamps now; (now = TakeStamps()) != stamps_; stamps_ = now) {
        std::this_thread::sleep_for(kTick);
      }
    } while (!Read());
  }

 private:
  using Stamps = std::map<std::string, std::array<int64_t, 4>>;

  Stamps TakeStamps() const {
    Stamps stamps;
    for (const std::string& path : watched_) {
      struct stat status = {};
      if (stat(path.c_str(), &status) != 0) continue;
      stamps[path] = {status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_size,
                      static_cast<int64_t>(status.st_ino)};
    }
    return stamps;
  }

  // Returns whether any text differs from the last time.
  bool Read() {
    std::map<std::string, std::map<std::string, std::string>> texts;
    watched_ = {paths_.begin(), paths_.end()};
    for (const std::string& path : paths_) {
      try {
        texts[path] = ReadSource(path, defines_).files;
      } catch (const std::runtime_error& error) {
        texts[path] = {{"", error.what()}};  // Grading will show it.
      }
      for (const auto& file : texts[path]) {
        watched_.insert(std::filesystem::path(path).parent_path() / file.first);
      }
    }
    return std::exchange(texts_, texts) != texts;
  }

  const std::vector<std::string>& paths_;
  const std::vector<std::string>& defines_;
  std::map<std::string, std::map<std::string, std::string>> texts_;
  std::set<std::string> watched_;
  Stamps stamps_;  // From before the texts were read, so that no save is missed.
};

}  // namespace

void Watch(const std::vector<std::string>& paths, const std::vector<std::string>& defines,
           const std::function<void()>& grade) {
  SourceWatcher watcher(paths, defines);
  grade();
  while (true) {
    if (std::fflush(stdout) != 0) throw std::system_error(errno, std::generic_category());
    Tell("Watching for changes. Ctrl-C stops.");
    watcher.AwaitChange();
    Tell(Paint(fmt::format("\n{:-<{}}",
                           fmt::format("-- Changed at {:%T} ", fmt::localtime(std::time(nullptr))),
                           kTerminalWidth),
               Style::kBold, ColourFor(stderr)));
    try {
      grade();
    } catch (const UsageError& error) {
      Tell(EscapeLines(error.what()));
    }
  }
}

std::string LastPasses::Update(const std::vector<CaseResult>& results) {
  constexpr Table::Align kRight = Table::Align::kRight;
  Table table({{"solution", Table::Align::kLeft, 20},
               {"case", kRight, 20},
               {"before", kRight},
               {"now", kRight},
               {"change", kRight}});
  int compared = 0;
  int changed = 0;
  for (const CaseResult& result : results) {
    if (result.verdict != Verdict::kPass) continue;
    const Cycles now = *result.cycles;
    const Cycles before =
        std::exchange(cycles_[{result.solution, result.problem, result.case_name}], now);
    compared += before > 0 ? 1 : 0;
    if (before == 0 || before == now) continue;
    ++changed;
    table.AddRow({{result.solution},
                  {result.case_name},
                  {Grouped(before)},
                  {Grouped(now)},
                  {fmt::format("{:+.1f}%", 100.0 * (now - before) / before),
                   now < before ? Style::kGood : Style::kBad}});
  }
  if (compared == 0) return "";
  if (changed == 0) return "\nThe cycles are those of the last pass.\n";
  return fmt::format("\n{}\n{}", Paint("Simulated cycles against the last pass", Style::kBold),
                     table.Render());
}

}  // namespace okk
