#include "grader/leaderboard/copies/search.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "base/tasks.h"
#include "grader/leaderboard/store/runs.h"

namespace okk {
namespace {

// The shipped solutions and then the submissions, in order, each with its label.
struct Exhibits {
  Specimen starter;
  std::vector<Specimen> specimens;
  std::vector<SimilarPair::Side> sides;
};

std::optional<Trace> LoadTrace(Database& database, const BoardProblem& problem,
                               const Source& source) {
  Statement row = database.Query("SELECT calls FROM traces WHERE problem = ? AND source_digest = ?",
                                 problem.id, SourceDigest(source));
  return row.Step() ? std::optional(ParseTrace(row.Text(0))) : std::nullopt;
}

// Empty if no case of it ran.
std::string ProblemSolvedBy(Database& database, const Edition& edition, int64_t submission) {
  const auto run = FindRun(database, edition, RequireSubmission(database, submission));
  return run ? run->problem() : "";
}

Exhibits LoadExhibits(Database& database, const Contest& contest, const Board& board, size_t index,
                      const PairName& named) {
  const BoardProblem& stored = board.edition.problems[index];
  const Problem& problem = *contest.Find(stored.name)->problem;
  const auto specimen = [&](int64_t team, Source source) {
    Trace trace = LoadTrace(database, stored, source).value_or(Trace());
    return Specimen{team, std::move(source), std::move(trace)};
  };
  std::set<int64_t> ids;
  for (const Standing& team : board.teams) {
    for (const Score& score : team.scores[index]) ids.insert(score.submission);
  }
  for (const int64_t id : {named.submission, named.other}) {
    if (id != 0 && ProblemSolvedBy(database, board.edition, id) == stored.name) ids.insert(id);
  }
  ids.erase(0);
  if (ids.empty()) return {};

  Exhibits exhibits{specimen(0, {"starter.c", {{"starter.c", problem.StarterKernel()}}})};
  for (Solution& shipped : ShippedSolutions(problem)) {
    exhibits.specimens.push_back(specimen(0, std::move(shipped.source)));
    exhibits.sides.push_back({.solution = shipped.name});
  }
  for (const int64_t id : ids) {
    const Submission submission = RequireSubmission(database, id);
    exhibits.specimens.push_back(specimen(submission.team, LoadSource(database, id)));
    exhibits.sides.push_back({id, TeamName(database, submission.team), submission.name});
  }
  return exhibits;
}

bool IsMoreSimilar(const SimilarPair& pair, const SimilarPair& other) {
  const auto key = [](const Likeness& of) {
    return std::pair(of.similarity(), of.source + of.calls.value_or(0));
  };
  return key(pair.likeness) > key(other.likeness);
}

Evidence::CaseCommands CompareCommands(const std::string& name, const std::set<std::string>& later,
                                       const std::set<std::string>& earlier) {
  Evidence::CaseCommands commands{name};
  std::ranges::set_intersection(later, earlier, std::back_inserter(commands.shared));
  commands.only_later = later.size() - commands.shared.size();
  commands.only_earlier = earlier.size() - commands.shared.size();
  return commands;
}

}  // namespace

void TraceForCopies(Database& database, const Contest& contest, const Edition& edition,
                    const PairName& named, const Effort& effort) {
  const Board board = LoadBoard(database, contest, edition);
  for (size_t index = 0; index < edition.problems.size(); ++index) {
    const BoardProblem& stored = edition.problems[index];
    const ContestProblem& entry = *contest.Find(stored.name);
    const std::vector<Case> cases(entry.cases.begin(),
                                  entry.cases.begin() + static_cast<ptrdiff_t>(entry.public_count));
    Exhibits exhibits = LoadExhibits(database, contest, board, index, named);
    if (exhibits.specimens.empty()) continue;
    exhibits.specimens.push_back(exhibits.starter);
    std::map<std::string, const Source*> untraced;
    for (const Specimen& each : exhibits.specimens) {
      if (each.trace.empty()) untraced[SourceDigest(each.source)] = &each.source;
    }
    Progress progress(effort.on_progress, static_cast<int>(untraced.size()));
    std::mutex saving;
    std::vector<Task> tasks;
    tasks.reserve(untraced.size());
    for (const auto& each : untraced) {
      tasks.push_back({[&] {
        const Trace trace =
            TraceCalls({each.second->main, *each.second}, *entry.problem, cases, contest.rules);
        const std::lock_guard lock(saving);
        database.Run("INSERT OR REPLACE INTO traces VALUES (?, ?, ?)", stored.id, each.first,
                     TraceText(trace));
        progress.Step();
      }});
    }
    RunTasks(std::move(tasks), effort.jobs);
  }
}

std::vector<SimilarPair> FindSimilarPairs(Database& database, const Contest& contest,
                                          const Board& board) {
  std::vector<SimilarPair> pairs;
  for (size_t index = 0; index < board.edition.problems.size(); ++index) {
    const Exhibits exhibits = LoadExhibits(database, contest, board, index, {});
    const std::vector<Specimen>& specimens = exhibits.specimens;
    const Collection collection(exhibits.starter, specimens);
    std::map<std::pair<int64_t, int64_t>, SimilarPair> of_teams;
    for (size_t later = 0; later < specimens.size(); ++later) {
      if (specimens[later].team == 0) continue;
      const std::vector<Likeness> likenesses = collection.LikenessesOf(later);
      for (size_t earlier = 0; earlier < later; ++earlier) {
        if (specimens[earlier].team == specimens[later].team ||
            likenesses[earlier].similarity() < kSuspectSimilarity)
          continue;
        const SimilarPair pair = {board.edition.problems[index].name, exhibits.sides[later],
                                  exhibits.sides[earlier], likenesses[earlier]};
        SimilarPair& kept = of_teams[std::minmax(specimens[earlier].team, specimens[later].team)];
        if (IsMoreSimilar(pair, kept)) kept = pair;
      }
    }
    for (auto& [teams, pair] : of_teams) pairs.push_back(std::move(pair));
  }
  std::ranges::stable_sort(pairs, IsMoreSimilar);
  return pairs;
}

Evidence GatherEvidence(Database& database, const Contest& contest, const Board& board,
                        const PairName& named) {
  const BoardProblem* problem =
      board.edition.Find(ProblemSolvedBy(database, board.edition, named.submission));
  if (!problem)
    throw UsageError(fmt::format("submission {} has no cases to compare", named.submission));
  const Exhibits exhibits =
      LoadExhibits(database, contest, board, problem - board.edition.problems.data(), named);
  const auto find = [&](int64_t submission, const std::string& shipped) -> size_t {
    const auto side = std::ranges::find_if(exhibits.sides, [&](const SimilarPair::Side& each) {
      return each.submission == submission && (submission != 0 || each.solution == shipped);
    });
    if (side != exhibits.sides.end()) return side - exhibits.sides.begin();
    throw UsageError(submission != 0
                         ? fmt::format("submission {} does not solve {}", submission, problem->name)
                         : fmt::format("{} has no shipped solution {}", problem->name, shipped));
  };
  const size_t one = find(named.submission, "");
  const size_t other = find(named.other, named.shipped);
  const size_t earlier = std::min(one, other);
  const size_t later = std::max(one, other);
  const Collection collection(exhibits.starter, exhibits.specimens);
  Evidence evidence{.pair = {problem->name, exhibits.sides[later], exhibits.sides[earlier],
                             collection.LikenessesOf(later)[earlier]},
                    .passages = collection.Passages(later, earlier)};
  const Trace& left = exhibits.specimens[later].trace;
  const Trace& right = exhibits.specimens[earlier].trace;
  for (size_t position = 0; position < std::min({left.size(), right.size(), problem->cases.size()});
       ++position) {
    evidence.cases.push_back(
        CompareCommands(problem->cases[position].name, left[position], right[position]));
  }
  return evidence;
}

}  // namespace okk
