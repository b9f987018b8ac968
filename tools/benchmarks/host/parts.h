// The parts of the host benchmark. Each prints its figures, which docs/evidence/performance.md
// explains.

#pragma once

namespace okk::benchmarks {

// In floors.cc: grading, over the least that any grader must do.
void CompareWithCompiling();
void CompareWithFloors();

// In features.cc: each command on a usual input, and on ten times as much.
void TimeJobs();
void TimeProfileAndTune();
void TimeSecondContest();
void TimePythonReference();
void TimeRun();
void TimeBmlib();
void TimePythonCalls();
void TimeCopies();
void TimeGradebook();

}  // namespace okk::benchmarks
