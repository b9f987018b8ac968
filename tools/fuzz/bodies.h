// What the fuzzers do with one input. libFuzzer drives these bodies with coverage, and fuzz_test.cc
// with seeded random bytes.
//
// A kernel's fault must end in a verdict, so a body that throws or crashes has found a bug. Each
// returns how many of its steps got past all checks, by which the test knows that it reaches them.

#pragma once

#include "device_model/timeline/timeline.h"
#include "tools/fuzz/fuzz_input.h"

namespace okk {

// What a device made of its calls. No compiled code takes part, so it is the same on every host.
struct Outcome {
  int accepted = 0;
  Cycles cycles = 0;
  double work = 0;
  size_t warnings = 0;
};

// Gives the BM1684 a stream of calls and CPU accesses with arbitrary arguments.
Outcome PlayCalls(FuzzInput input);
inline int FuzzCalls(FuzzInput input) { return PlayCalls(input).accepted; }

// Gives a few cores of the cube chip calls with arbitrary arguments, then checks, runs and times
// them.
Outcome PlayCube(FuzzInput input);
inline int FuzzCube(FuzzInput input) { return PlayCube(input).accepted; }

// Damages a linked kernel, its code and DWARF included, then loads, locates and runs it.
int FuzzProgram(FuzzInput input);

// Plays an emulator that has been taken over.
int FuzzRing(FuzzInput input);

}  // namespace okk
