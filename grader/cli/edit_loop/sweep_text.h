#pragma once

#include <string>

#include "grader/judge/tune.h"

namespace okk {

// Reads MACRO= and a list of values and ranges, such as "TK=1..4,16..64:16,128..1024:x2". A value
// that comes twice counts once. Throws UsageError.
Sweep ParseSweep(const std::string& text);

}  // namespace okk
