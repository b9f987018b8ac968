// One request to the site, with who makes it.
//
// Paths have one part and links are relative, so that the site also works in a folder behind a
// proxy. A handler throws Refusal or UsageError, and the visitor gets a page that says why. A
// Refusal with status 401 gives the sign-in form, which then leads back.

#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/leaderboard/access.h"
#include "grader/leaderboard/http/message.h"
#include "grader/leaderboard/store/teams.h"

namespace okk {

struct Visit {
  Database& database;
  const HttpRequest& request;
  Contest contest;  // Without its hidden cases.
  std::optional<Team> team;
  bool is_organiser = false;
  bool is_playground = false;  // Then `team` is there without signing in.

  Viewer viewer() const;

  // From the form of a POST, or else from the query. Empty if it is missing.
  std::string Field(const std::string& name) const;

  // These throw Refusal.
  const Team& RequireTeam() const;
  void RequireOrganiser() const;

  // Every form has it in a field named `as`. The site refuses the form if another tab has since
  // signed in as somebody else.
  std::string Identity() const;
};

struct Route {
  enum Method { kGet, kPost };
  Method method = kGet;
  std::string_view path;
  std::function<HttpResponse(const Visit&)> answer;  // Called from many threads at once.
};

// Pages are for browsers. Other clients name a format, or get text.
std::string FormatOf(const HttpRequest& request);

// With the site's content policy. `format` is html, json, csv, text, css, js, png, svg or zip.
HttpResponse MakeResponse(int status, std::string_view format, std::string body);

// For the browser to save. The name may be any text.
HttpResponse Download(std::string_view format, std::string_view name, std::string body);

HttpResponse Redirect(const std::string& location);

// Such as "editor?problem=matmul", with the values encoded and empty ones left out.
std::string LinkTo(std::string_view page, const HttpFields& query = {});

}  // namespace okk
