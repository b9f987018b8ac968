// The site's style sheets and scripts. They are read once, and browsers keep them.

#pragma once

#include <optional>
#include <string>

#include "grader/leaderboard/http/message.h"

namespace okk {

// The link to a file of assets/, which changes with its contents.
std::string AssetLink(const std::string& name);

std::optional<HttpResponse> FindAsset(const std::string& path);

}  // namespace okk
