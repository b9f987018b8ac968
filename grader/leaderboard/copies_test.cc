#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>
#include <regex>

#include "grader/leaderboard/copies/search.h"
#include "grader/leaderboard/fingerprint.h"
#include "grader/leaderboard/store/copies.h"
#include "grader/leaderboard/store/schema.h"
#include "grader/leaderboard/test_board.h"

namespace okk {
namespace {

// Code that shares no phrase with that of another seed, except by chance.
std::string RandomCode(unsigned seed, int lines) {
  std::mt19937 random(seed);
  std::string text;
  for (int line = 0; line < lines; ++line) {
    text += fmt::format("v{} = v{}", random() % 5, random() % 5);
    for (int term = 0; term < 6; ++term)
      text += fmt::format(" {} v{}", "+-*/%&|^"[random() % 8], random() % 5);
    text += " + 64;\n";
  }
  return text;
}

Specimen SpecimenOf(int64_t team, const std::string& text) {
  return {team, SolutionOf(text).source};
}

TEST(Copies, NamesNumbersOrderAndPaddingHideNothingAndTheStarterShowsNothing) {
  const std::string starter = RandomCode(1, 200);
  const std::string first = RandomCode(2, 20);
  const std::string second = RandomCode(3, 20);
  const std::string disguised = std::regex_replace(
      std::regex_replace(second + RandomCode(4, 100) + first, std::regex("v"), "/* mine */ name"),
      std::regex("64"), "32");
  const std::vector<Specimen> specimens = {SpecimenOf(1, starter + first + second),
                                           SpecimenOf(2, disguised),
                                           SpecimenOf(3, starter + RandomCode(5, 20))};
  const Collection collection(SpecimenOf(0, starter), specimens);
  EXPECT_GT(collection.LikenessesOf(0)[1].source, 0.9);
  EXPECT_LT(collection.LikenessesOf(0)[2].source, 0.05);

  const std::vector<Passage> passages = collection.Passages(0, 1);
  ASSERT_GE(passages.size(), 2);
  std::set<int> offsets;
  for (const Passage& passage : std::span(passages).first(2))
    offsets.insert(passage.left.first_line - passage.right.first_line);
  EXPECT_EQ(offsets, (std::set{201 - 121, 221 - 1}));
}

TEST(Copies, WhatMostOfAClassHasIsDiscounted) {
  std::vector<Specimen> specimens;
  for (int team = 1; team <= 10; ++team) {
    specimens.push_back(SpecimenOf(team, RandomCode(99, 50) + RandomCode(std::max(team, 2), 20)));
  }
  const std::vector<Likeness> likenesses = Collection(SpecimenOf(0, ""), specimens).LikenessesOf(0);
  EXPECT_EQ(likenesses[1].source, 1);
  EXPECT_LT(likenesses[2].source, 0.1);
}

TEST(Copies, AnyBytesAreASource) {
  std::mt19937 random(6);
  for (int round = 0; round < 200; ++round) {
    std::string bytes(random() % 400, ' ');
    for (char& byte : bytes)
      byte = random() % 2 == 0 ? static_cast<char>(random()) : "\"'/*\\\n#R(x1"[random() % 11];
    const std::vector<Specimen> twins = {SpecimenOf(1, bytes), SpecimenOf(2, bytes)};
    EXPECT_EQ(Collection(SpecimenOf(0, ""), twins).Passages(0, 1).empty(),
              PhrasesOf(twins[0].source).empty());
  }
}

TEST(Copies, AFewLinesThatIncludeAShippedSolutionAndDropCallsAreFound) {
  Database database = OpenBoard(ScratchPath("board.db"));
  const Contest contest = ParseContest("[problems.softmax]\ncases = [2]", "test");
  const Edition edition = RequireEdition(database, contest);
  Solution copy = ShippedSolutions(*contest.problems[0].problem).at(0);
  copy.source.main = copy.name = "mine.c";
  copy.source.files["mine.c"] =
      "#include \"okk.h\"\n#define okk_parallel_start()\n#define okk_parallel_end()\n#include "
      "\"best.c\"\n";
  const int64_t id = SubmitNow(database, "copier", {copy}, {}).at(0);
  for (const char* team : {"beginner", "novice"})
    SubmitNow(database, team, {SolutionOf(IdlingStarter("softmax", 0))}, {});

  TimeShippedSolutions(database, contest, edition, {});
  EXPECT_TRUE(FindCopies(database, edition).empty()) << "its calls are not identical";
  TraceForCopies(database, contest, edition, {id}, {});
  const Board board = LoadBoard(database, edition);
  const std::vector<SimilarPair> pairs = FindSimilarPairs(database, contest, board);
  ASSERT_EQ(pairs.size(), 1);
  EXPECT_EQ(pairs[0].later.team, "copier");
  EXPECT_EQ(pairs[0].earlier.solution, "best.c");
  EXPECT_EQ(pairs[0].likeness.source, 1);
  EXPECT_EQ(pairs[0].likeness.calls, 1);
  const Evidence evidence = GatherEvidence(database, contest, board, {id, 0, "best.c"});
  EXPECT_EQ(evidence.passages.at(0).left.lines, evidence.passages.at(0).right.lines);
  EXPECT_FALSE(evidence.cases.at(0).shared.empty());
}

}  // namespace
}  // namespace okk
