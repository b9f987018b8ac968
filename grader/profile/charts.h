// The page's still pictures, as SVG.

#pragma once

#include <string>

#include "grader/profile/profile.h"

namespace okk {

inline constexpr size_t kDrawnRounds = 500;  // More would only slow the page.

// The problem's multiply-adds per cycle against those per byte moved, under the device's roofs.
std::string RooflineSvg(const Recording& recording, const Profile& profile);

// Each tile of the output, labelled with the core that stored it and coloured by that core's
// round. Empty if the device reports no tiles.
std::string TileOrderSvg(const Timeline& timeline);

}  // namespace okk
