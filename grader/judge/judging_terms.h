// What decides the results of a problem, as text for a fingerprint.
//
// Code cannot be hashed for this, because most changes to it change no result. The golden results
// stand in for it: a test holds them, so they change whenever the grader's behaviour does.

#pragma once

#include <string>
#include <vector>

#include "device_model/device.h"
#include "testcases/framework/problem.h"
#include "testcases/framework/rules.h"

namespace okk {

// Covers the golden results of the problem and of its device, the timing parameters, the device's
// SDK, the cross-compiler, and each case's tensors, input sets and allowance.
std::string JudgingTerms(const Problem& problem, const Device& device,
                         const std::vector<Case>& cases, Rules rules);

}  // namespace okk
