// Both kinds of error in the search for copies. The files are solutions for one problem on the
// BM1684, each in one file, that were written independently. Any pair of them that is listed is a
// false alarm, and any disguised copy of one that is not listed beside it is a miss.

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/encoding.h"
#include "base/usage_error.h"
#include "grader/cli/grading_options.h"
#include "grader/cli/program.h"
#include "grader/judge/kernel.h"
#include "grader/leaderboard/copies/similarity.h"
#include "tools/copies_study/disguises.h"

namespace okk {
namespace {

constexpr size_t kMostRetilingsTried = 8;

struct Tally {
  void Add(const Likeness& likeness) { likenesses.push_back(likeness); }

  void Print(const std::string& label) const {
    std::string values;
    int listed = 0;
    double highest = 0;
    for (const Likeness& each : likenesses) {
      listed += each.similarity() >= kSuspectSimilarity ? 1 : 0;
      highest = std::max(highest, each.similarity());
      values += fmt::format(" {:.0f}/{:.0f}", 100 * each.source, 100 * each.calls.value_or(0));
    }
    fmt::print("{:<34} {:>3} of {:>3} listed, highest {:>3.0f}%{}\n", label, listed,
               likenesses.size(), 100 * highest, likenesses.size() <= 10 ? ";" + values : "");
  }

  std::vector<Likeness> likenesses;
};

class Study {
 public:
  Study(const Problem& problem, const std::vector<Solution>& originals)
      : problem_(problem),
        starter_(SpecimenFrom(0, problem.StarterKernel())),
        originals_(originals.size()) {
    for (const Solution& each : originals) {
      specimens_.push_back(SpecimenFrom(std::ssize(specimens_) + 1,
                                        DecodeText(each.source.files.at(each.source.main)).text));
    }
    for (const Solution& each : ShippedSolutions(problem))
      specimens_.push_back(Traced(0, each.source));
  }

  void Run() {
    const Collection collection(starter_, specimens_);
    for (size_t index = 0; index < originals_; ++index) {
      const std::vector<Likeness> likenesses = collection.LikenessesOf(index);
      for (size_t other = index + 1; other < specimens_.size(); ++other) {
        tallies_[other < originals_ ? "independent pairs" : "independent, and a shipped one"].Add(
            likenesses[other]);
      }
    }
    for (size_t index = 0; index < originals_; ++index) Disguise(index);
    fmt::print("{}, as source/calls in percent\n", problem_.name());
    for (const auto& [label, tally] : tallies_) tally.Print(label);
  }

 private:
  Specimen Traced(int64_t team, const Source& source) const {
    return {team, source,
            TraceCalls({source.main, source}, problem_, problem_.Cases(), Rules::kContest2022)};
  }

  Specimen SpecimenFrom(int64_t team, const std::string& text) const {
    return Traced(team, {"k.c", {{"k.c", text}}});
  }

  static bool RunsAsMuch(const Specimen& copy, const Specimen& original) {
    const auto is_empty = [](const std::set<std::string>& lines) { return lines.empty(); };
    return !std::ranges::all_of(copy.trace, is_empty) &&
           std::ranges::equal(copy.trace, original.trace, {}, is_empty, is_empty);
  }

  void Disguise(size_t index) {
    const Specimen original = specimens_[index];
    const std::string& text = original.source.files.at("k.c");
    const auto submit = [&](const std::string& label, const Specimen& copy) {
      if (!RunsAsMuch(copy, original))
        return fmt::print("File {} does not run as a {}\n", index + 1, label);
      std::vector<Specimen> with_copy = specimens_;
      with_copy.push_back(copy);
      const std::vector<Likeness> likenesses =
          Collection(starter_, with_copy).LikenessesOf(specimens_.size());
      for (size_t other = 0; other < originals_; ++other) {
        tallies_[other == index ? label : "a copy, and another's original"].Add(likenesses[other]);
      }
    };
    submit("copy, renamed", SpecimenFrom(-1, Renamed(text)));
    submit("copy, reordered", SpecimenFrom(-1, Reordered(text)));
    submit("copy, interleaved", SpecimenFrom(-1, Interleaved(text)));
    std::vector<std::string> retilings = Retilings(text);
    retilings.resize(std::min(retilings.size(), kMostRetilingsTried));
    for (const std::string& retiled : retilings) {
      const Specimen copy = SpecimenFrom(-1, retiled);
      if (copy.trace == original.trace || !RunsAsMuch(copy, original)) continue;
      submit("copy, retiled", copy);
      const std::string threefold = Renamed(Reordered(retiled));
      submit("copy, renamed, reordered, retiled", SpecimenFrom(-1, threefold));
      return submit("copy, with all four", SpecimenFrom(-1, Interleaved(threefold)));
    }
    fmt::print("File {} has no retiling that runs\n", index + 1);
  }

  const Problem& problem_;
  const Specimen starter_;
  const size_t originals_;
  std::vector<Specimen> specimens_;  // The originals, and then the shipped solutions.
  std::map<std::string, Tally> tallies_;
};

ExitStatus RunStudy(const Arguments& arguments) {
  const std::vector<Solution> originals = ReadSolutions(arguments.operands());
  const GradeOptions options;
  Study(*KernelBuilder(options).BuildOne(originals.front()).problem, originals).Run();
  return ExitStatus::kSuccess;
}

}  // namespace
}  // namespace okk

int main(int count, char** words) {
  const okk::Command command = {
      .operands = "FILE FILE...",
      .description = "Disguises independent solutions, and counts misses and false alarms.",
      .run = okk::RunStudy};
  return okk::RunProgram([&] { return okk::RunCommand(command, {words + 1, words + count}); });
}
