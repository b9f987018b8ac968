// Where the cycles of two kernels differ, in words and rows of the thread's language. It calls
// the kernels A and B.

#pragma once

#include <array>
#include <string>
#include <vector>

#include "grader/profile/difference.h"
#include "grader/report/terminal.h"

namespace okk {

struct ComparedFigure {
  std::string name;
  std::array<double, 2> values{};
};

std::vector<ComparedFigure> ComparedTotals(const KernelPair& kernels);
std::vector<ComparedFigure> ComparedOverlap(const KernelPair& kernels);
std::vector<ComparedFigure> ComparedEngines(const KernelPair& kernels);

// Those of PairLines whose cycles differ, up to `count`.
std::vector<LinePair> ChangedLines(const KernelPair& kernels, size_t count);

// Which kernel is faster, and by how much.
std::string SpeedSentence(const KernelPair& kernels);

// Such as "+1,200".
std::string ChangeText(int64_t change);

// For a terminal.
std::string DifferenceText(const KernelPair& kernels, Colour colour);

}  // namespace okk
