// Where the device charged for a shared bank, and between which commands.

#pragma once

#include <array>
#include <vector>

#include "grader/profile/profile.h"

namespace okk {

struct BankConflict {
  // Into Timeline::events: the command that paid, and the one that it met. They are the same if
  // its own factors share the banks.
  std::array<size_t, 2> events{};
  std::array<ScratchpadUse, 2> uses;  // What each has in those banks.
  unsigned banks = 0;                 // A bit for each.
  Cycles cycles = 0;
};

// In the order of the commands that paid.
std::vector<BankConflict> FindBankConflicts(const Timeline& timeline);

}  // namespace okk
