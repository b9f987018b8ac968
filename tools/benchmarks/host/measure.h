// What the parts of the host benchmark share.

#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "tests/run_grader.h"

namespace okk::benchmarks {

using Words = std::vector<std::string>;
using Action = std::function<void()>;

// The median wall seconds of each action. They take turns, so that all meet the same machine.
// `pause` seconds pass before each run.
std::vector<double> MedianSeconds(const std::vector<Action>& actions, int rounds, double pause = 0);

// These throw unless the program succeeds.
GraderRun Grader(const Words& arguments);
void Spawn(Words command);

std::string BestKernel(const std::string& problem);
std::filesystem::path FreshFolder();

}  // namespace okk::benchmarks
