#pragma once

#include <span>

#include "device_model/host/pages.h"

namespace okk {

enum class Rules { kStrict, kContest2022 };

// What an output is compared with.
struct Reference {
  Pages values;      // A double for each element.
  Pages tolerances;  // A float for each element.
};

}  // namespace okk
