// Where the cycles of two kernels differ, for the terminal and for a page.

#pragma once

#include "grader/profile/difference.h"
#include "grader/report/document.h"

namespace okk {

// It calls the kernels A and B, and shows the `count` pairs of lines that differ most.
Document DifferenceDocument(const KernelPair& kernels, size_t count);

}  // namespace okk
