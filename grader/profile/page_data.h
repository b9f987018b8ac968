// What the profile page's script draws. web/run.mjs reads it.

#pragma once

#include <string>
#include <vector>

#include "grader/profile/bank_conflicts.h"
#include "grader/profile/profile.h"

namespace okk {

// JSON that is safe inside a <script> element. For each of the profile's lines, `rows` has the id
// of the element that shows it in the source, or nothing.
std::string PageData(const Recording& recording, const Profile& profile,
                     const std::vector<BankConflict>& conflicts,
                     const std::vector<std::string>& rows);

}  // namespace okk
