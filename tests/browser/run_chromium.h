#pragma once

#include <string>
#include <string_view>

namespace okk {

// The page as it stands once headless Chromium, found on the PATH, has loaded it. `flags` are shell
// words. Throws if the browser fails.
std::string PageAfterChromium(std::string_view url, std::string_view flags = "");

}  // namespace okk
