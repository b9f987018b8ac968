#include "grader/leaderboard/site/layout.h"

#include <algorithm>
#include <mutex>

#include "grader/leaderboard/site/assets.h"
#include "grader/leaderboard/site/identity.h"
#include "grader/report/markup_template.h"
#include "grader/report/terminal.h"

namespace okk {
namespace {

using nlohmann::json;

const MarkupTemplate& SiteTemplate(const std::string& name) {
  static std::mutex mutex;
  static std::map<std::string, MarkupTemplate> read;
  const std::lock_guard lock(mutex);
  return read.try_emplace(name, "grader/leaderboard/site/" + name).first->second;
}

json NavigationOf(const Visit* visit, SiteSection current) {
  json links = json::array();
  const auto add = [&](SiteSection section, std::string_view link, const std::string& label) {
    links.push_back({{"link", link}, {"label", label}, {"is_current", section == current}});
  };
  const bool is_organiser = visit && visit->is_organiser;
  add(SiteSection::kProblems, "problems", Tr("Problems"));
  if (!is_organiser) add(SiteSection::kEditor, "editor", Tr("Editor"));
  add(SiteSection::kBoard, "./", Tr("Board"));
  if (visit && visit->team) add(SiteSection::kTeam, "team", Tr("Submissions"));
  if (is_organiser) add(SiteSection::kJury, "jury", Tr("Organiser"));
  add(SiteSection::kManual, "manual", Tr("Manual"));
  add(SiteSection::kApi, "api", "API");
  return links;
}

// Where a link leads that shows this page again.
std::string OwnLink(const HttpRequest& request) {
  if (request.is_post || std::ranges::count(request.path, '/') != 1) return "./";
  return LinkTo(request.path == "/" ? "./" : request.path.substr(1), request.query);
}

HttpResponse Framed(const HttpRequest& request, const Visit* visit, const SitePage& page) {
  json values = {
      {"title", page.title},
      {"body", page.body},
      {"contest", !visit                 ? ""
                  : visit->is_playground ? Tr("Playground")
                                         : visit->contest.name},
      {"language", LanguageCode(CurrentLanguage())},
      {"is_chinese", CurrentLanguage() == Language::kChinese},
      {"theme", ThemeOf(request)},
      {"navigation", NavigationOf(visit, page.section)},
      {"is_wide", page.section == SiteSection::kEditor},
      {"refresh_seconds", page.refresh_seconds > 0 ? json(page.refresh_seconds) : json()},
      {"here", OwnLink(request)},
      {"icon", AssetLink("icon.svg")},
  };
  // A wrong path may have several parts, and its page's links must work all the same.
  std::string base;
  for (auto depth = std::ranges::count(request.path, '/'); depth > 1; --depth) base += "../";
  values["base"] = base;
  std::vector<std::string> assets = {"site.css", "site.js"};
  assets.append_range(page.assets);
  for (const std::string& name : assets)
    values[name.ends_with(".css") ? "styles" : "scripts"].push_back({{"link", AssetLink(name)}});
  if (visit && !visit->is_playground) {
    values["visitor"] = visit->team           ? visit->team->name
                        : visit->is_organiser ? Tr("Organiser")
                                              : "";
    if (visit->Identity().empty())
      values["sign_in"] = LinkTo("sign-in", {{"next", OwnLink(request)}});
  }
  return MakeResponse(page.status, "html", SiteTemplate("layout.html").Fill(values));
}

}  // namespace

HttpResponse ShowPage(const Visit& visit, const SitePage& page) {
  return Framed(visit.request, &visit, page);
}

std::string FillSite(const Visit& visit, const std::string& name, json values) {
  values["as"] = visit.Identity();
  return SiteTemplate(name).Fill(values);
}

HttpResponse ShowSignIn(const Visit& visit, std::string_view cause, const std::string& next) {
  const json values = {
      {"cause", cause}, {"next", next}, {"can_register", !visit.contest.invitation.empty()}};
  return ShowPage(visit, {.title = Tr("Sign in"),
                          .body = FillSite(visit, "sign_in.html", values),
                          .status = cause.empty() ? 200 : 401});
}

HttpResponse Refuse(const HttpRequest& request, const Visit* visit, int status,
                    std::string_view cause) {
  std::string shown(cause);
  // What goes wrong on the server's side is for the organiser alone to read.
  if (status >= 500) {
    Tell(Escape(cause));
    shown = status == 503
                ? Tr("the server cannot use its database or its disk (locked, full or damaged), "
                     "and stored nothing; try again later, or tell the organiser")
                : Tr("the server failed; tell the organiser");
  }
  if (FormatOf(request) != "html") return MakeResponse(status, "text", Escape(shown) + "\n");
  if (status == 401 && visit)
    return ShowSignIn(*visit, shown, request.is_post ? visit->Field("next") : OwnLink(request));
  const std::string title = status == 404 ? Tr("Not found") : Tr("That did not work");
  // To a team, another's submission is like none. Somebody who is signed out may own it.
  if (status == 403 && visit && visit->Identity().empty() && !request.is_post) {
    HttpResponse response = ShowSignIn(*visit, shown, OwnLink(request));
    response.status = status;
    return response;
  }
  return Framed(request, visit,
                {.title = title,
                 .body = SiteTemplate("refusal.html").Fill({{"title", title}, {"cause", shown}}),
                 .status = status});
}

}  // namespace okk
