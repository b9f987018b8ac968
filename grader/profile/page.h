// A profile as one self-contained page. Tables, source and charts are plain markup. Only the
// timeline and the memory map, which zoom, are drawn by timeline.js.

#pragma once

#include <string>

#include "device_model/control_cpu/source/source.h"
#include "grader/profile/profile.h"

namespace okk {

std::string ProfilePage(const Recording& recording, const Profile& profile, const Source& source);

}  // namespace okk
