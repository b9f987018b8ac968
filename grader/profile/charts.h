// The page's still pictures.

#pragma once

#include "grader/profile/profile.h"
#include "grader/report/document.h"

namespace okk {

// The problem's multiply-adds per cycle against those per byte moved, under the device's roofs.
DocumentSection RooflineSection(const Recording& recording, const Profile& profile);

// Each tile of the output, labelled with the core that stored it and coloured by that core's
// round. Empty if the device reports no tiles.
DocumentSection TileOrderSection(const Timeline& timeline);

}  // namespace okk
