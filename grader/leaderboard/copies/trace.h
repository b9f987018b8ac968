// What a kernel does, however its source is written: the distinct commands that it gives on a case.
// Unlike the hash of its behaviour, a trace changes only a little when the kernel does.

#pragma once

#include <set>
#include <string>
#include <vector>

#include "grader/judge/judge.h"

namespace okk {

// For each case, lines such as "okk_gdma_32bit_cpy_S2L of 4096 @ 0x0": the call, its bytes or
// operations, and where its operands lie on the chip. Empty where the kernel did not run clean.
using Trace = std::vector<std::set<std::string>>;

// Runs it confined and without data. Throws UsageError if the host is at fault.
Trace TraceCalls(const Solution& solution, const Problem& problem, const std::vector<Case>& cases,
                 Rules rules);

// As a board stores it.
std::string TraceText(const Trace& trace);
Trace ParseTrace(const std::string& text);

}  // namespace okk
