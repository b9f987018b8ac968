// The frame around every page: the navigation, the visitor's name, and the switches for language
// and theme. The content policy allows no inline style or script, so both are files of assets/.

#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "grader/leaderboard/site/visit.h"

namespace okk {

enum class SiteSection { kNone, kProblems, kEditor, kBoard, kTeam, kManual, kApi, kJury };

struct SitePage {
  std::string title;  // For the browser's tab. The body has its own heading.
  SiteSection section = SiteSection::kNone;
  std::string body;
  std::vector<std::string> assets;  // Style sheets and scripts, beside site.css and site.js.
  // If set, site.js fetches the page again after so long, and replaces each element that has an id
  // and the attribute data-live. Scrolling, focus and open <details> stay as they were.
  int refresh_seconds = 0;
  int status = 200;
};

HttpResponse ShowPage(const Visit& visit, const SitePage& page);

// Fills a template of the site, such as "work/editor.html". It also gets `as`, for its forms.
std::string FillSite(const Visit& visit, const std::string& name, nlohmann::json values);

// With an empty cause, it is no refusal. `next` is where to go afterwards.
HttpResponse ShowSignIn(const Visit& visit, std::string_view cause, const std::string& next);

// A page or a line of text. `visit` is null if the board is out of reach.
HttpResponse Refuse(const HttpRequest& request, const Visit* visit, int status,
                    std::string_view cause);

}  // namespace okk
