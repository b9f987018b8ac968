// GitHub's Markdown as markup. Raw HTML and script links are left out, so any author's text is
// safe.

#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace okk {

// Gives the place of a relative link or picture on the site. If it is empty, only the text stays.
using LinkMapper = std::function<std::string(const std::string& link)>;

// Headings get the anchors that GitHub gives them.
std::string MarkdownMarkup(std::string_view markdown, const LinkMapper& map_link = {});

}  // namespace okk
