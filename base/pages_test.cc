#include "base/pages.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>

#include "base/arithmetic.h"

namespace okk {
namespace {

// Calls visit(byte) for some bytes of every huge page, and for the last byte.
template <class Visit>
void Sample(const Pages& pages, Visit visit) {
  const std::span<char> bytes = pages.As<char>();
  for (size_t at = 0; at < bytes.size(); at += kMiB / 2) visit(bytes[at]);
  if (!bytes.empty()) visit(bytes.back());
}

void Fill(const Pages& pages, char value) {
  Sample(pages, [value](char& byte) { byte = value; });
}

bool Holds(const Pages& pages, char value) {
  bool holds = true;
  Sample(pages, [&](char byte) { holds &= byte == value; });
  return holds;
}

TEST(PagesTest, OnlyScratchPagesAreReusedAndOnlyUntilTheyAreReleased) {
  ReleaseSparePages();
  std::ranges::fill(Pages(8 * kMiB, Pages::Use::kScratch).As<char>(), 1);
  EXPECT_TRUE(Holds(Pages(4 * kMiB, Pages::Use::kDense), 0));
  EXPECT_TRUE(Holds(Pages(4 * kMiB, Pages::Use::kSparse), 0));
  EXPECT_TRUE(Holds(Pages(4 * kMiB, Pages::Use::kScratch), 1));
  ReleaseSparePages();
  EXPECT_TRUE(Holds(Pages(4 * kMiB, Pages::Use::kScratch), 0));
}

TEST(PagesTest, LiveUsersNeverShareAPage) {
  std::mt19937 random(1);
  std::array<Pages, 4> users;
  for (int step = 0; step < 100; ++step) {
    const size_t user = random() % users.size();
    const size_t bytes = random() % (7 * kMiB);
    const auto use = static_cast<Pages::Use>(random() % 3);
    users[user] = Pages(bytes, use);
    if (use == Pages::Use::kSparse) users[user].MarkScratch(bytes / 8, bytes - bytes / 4);
    if (step % 16 == 0) ReleaseSparePages();
    Fill(users[user], static_cast<char>(user));
    for (size_t other = 0; other < users.size(); ++other) {
      ASSERT_TRUE(Holds(users[other], static_cast<char>(other))) << step;
    }
  }
}

}  // namespace
}  // namespace okk
