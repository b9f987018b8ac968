#include "grader/leaderboard/copies/similarity.h"

#include <xxhash.h>

#include <algorithm>
#include <set>

namespace okk {
namespace {

// A few lines added to the starter may be the same by chance, so they cannot make a large share.
constexpr int kFewestPhrases = 100;
constexpr int kFewestCommands = 8;
constexpr size_t kFewestTeamsOfClass = 10;

std::vector<uint64_t> PhraseHashes(const Source& source) {
  std::vector<uint64_t> hashes;
  for (const Phrase& phrase : PhrasesOf(source)) hashes.push_back(phrase.hash);
  return hashes;
}

// A command counts twice, with and without its addresses: a case alone may force its size.
std::vector<uint64_t> CommandHashes(const Trace& trace, size_t position) {
  std::vector<uint64_t> hashes;
  if (position >= trace.size()) return hashes;
  for (const std::string& line : trace[position]) {
    hashes.push_back(XXH3_64bits(line.data(), line.size()));
    hashes.push_back(XXH3_64bits(line.data(), std::min(line.find('@'), line.size())));
  }
  return hashes;
}

bool Runs(const Specimen& specimen, size_t position) {
  return position < specimen.trace.size() && !specimen.trace[position].empty();
}

}  // namespace

Collection::Features::Features(const std::vector<Specimen>& specimens,
                               std::vector<std::vector<uint64_t>> hashes,
                               const std::vector<uint64_t>& starter)
    : specimens_(specimens), hashes_(std::move(hashes)) {
  const std::unordered_set<uint64_t> given(starter.begin(), starter.end());
  std::set<int64_t> all_teams;
  for (size_t index = 0; index < hashes_.size(); ++index) {
    std::vector<uint64_t>& own = hashes_[index];
    std::ranges::sort(own);
    own.erase(std::unique(own.begin(), own.end()), own.end());
    std::erase_if(own, [&](uint64_t hash) { return given.contains(hash); });
    for (const uint64_t hash : own) holders_[hash].push_back(index);
    if (specimens[index].team != 0) all_teams.insert(specimens[index].team);
  }
  for (const auto& [hash, holders] : holders_) {
    std::set<int64_t> teams;
    for (const size_t holder : holders) teams.insert(specimens[holder].team);
    if (teams.contains(0) ||
        (all_teams.size() >= kFewestTeamsOfClass && 2 * teams.size() > all_teams.size())) {
      widespread_.insert(hash);
    }
  }
  for (const std::vector<uint64_t>& own : hashes_) {
    telling_counts_.push_back(static_cast<int>(
        std::ranges::count_if(own, [&](uint64_t hash) { return !widespread_.contains(hash); })));
  }
}

std::vector<Collection::Features::Overlap> Collection::Features::OverlapsOf(size_t specimen) const {
  std::vector<Overlap> overlaps(specimens_.size());
  for (const uint64_t hash : hashes_[specimen]) {
    const bool is_widespread = widespread_.contains(hash);
    for (const size_t holder : holders_.at(hash)) {
      if (!is_widespread || specimens_[holder].team == 0) ++overlaps[holder].shared;
    }
  }
  for (size_t other = 0; other < overlaps.size(); ++other) {
    const auto count = [&](size_t of) {
      return specimens_[other].team == 0 ? static_cast<int>(hashes_[of].size())
                                         : telling_counts_[of];
    };
    overlaps[other].own = count(specimen);
    overlaps[other].other = count(other);
  }
  return overlaps;
}

bool Collection::Features::IsTelling(uint64_t hash, bool between_teams) const {
  return holders_.contains(hash) && !(between_teams && widespread_.contains(hash));
}

Collection::Collection(const Specimen& starter, const std::vector<Specimen>& specimens)
    : specimens_(specimens) {
  const auto add = [&](const auto& hashes_of) {
    std::vector<std::vector<uint64_t>> hashes;
    hashes.reserve(specimens.size());
    for (const Specimen& specimen : specimens) hashes.push_back(hashes_of(specimen));
    features_.emplace_back(specimens, std::move(hashes), hashes_of(starter));
  };
  add([](const Specimen& specimen) { return PhraseHashes(specimen.source); });
  for (size_t position = 0; position < starter.trace.size(); ++position) {
    add([&](const Specimen& specimen) { return CommandHashes(specimen.trace, position); });
  }
}

std::vector<Likeness> Collection::LikenessesOf(size_t specimen) const {
  std::vector<Likeness> likenesses;
  for (const auto& [shared, own, other] : features_.front().OverlapsOf(specimen)) {
    likenesses.push_back({1.0 * shared / std::max(std::min(own, other), kFewestPhrases)});
  }
  std::vector<int> cases(specimens_.size());
  for (size_t position = 0; position + 1 < features_.size(); ++position) {
    if (!Runs(specimens_[specimen], position)) continue;
    const std::vector<Features::Overlap> overlaps = features_[position + 1].OverlapsOf(specimen);
    for (size_t index = 0; index < overlaps.size(); ++index) {
      const auto& [shared, own, other] = overlaps[index];
      if (!Runs(specimens_[index], position) || own + other == 0) continue;
      likenesses[index].calls = likenesses[index].calls.value_or(0) +
                                1.0 * shared / std::max(own + other - shared, kFewestCommands);
      ++cases[index];
    }
  }
  for (size_t index = 0; index < cases.size(); ++index) {
    if (cases[index] > 0) *likenesses[index].calls /= cases[index];
  }
  return likenesses;
}

std::vector<Passage> Collection::Passages(size_t left, size_t right) const {
  const bool between_teams = specimens_[left].team != 0 && specimens_[right].team != 0;
  return SharedPassages(specimens_[left].source, specimens_[right].source, [&](uint64_t hash) {
    return features_.front().IsTelling(hash, between_teams);
  });
}

}  // namespace okk
