// Where the cycles of two kernels differ, in words and rows. It calls the kernels A and B.

#pragma once

#include <string>

#include "grader/profile/difference.h"
#include "grader/report/terminal.h"

namespace okk {

std::string DifferenceText(const KernelPair& kernels, Colour colour);
std::string DifferencePage(const KernelPair& kernels);

}  // namespace okk
