#include "grader/leaderboard/site/account.h"

#include <fmt/core.h>

#include <algorithm>

#include "grader/leaderboard/entry.h"
#include "grader/leaderboard/site/headers.h"
#include "grader/leaderboard/site/identity.h"
#include "grader/leaderboard/site/layout.h"
#include "grader/leaderboard/store/team_name.h"
#include "grader/leaderboard/views/csv.h"

namespace okk {
namespace {

// Only a page of this site, so that no link can lead through the sign-in to a stranger's.
std::string NextPage(const Visit& visit, const std::string& otherwise) {
  const std::string next = visit.Field("next");
  const std::string page = next.substr(0, next.find('?'));
  const bool is_own =
      (page == "./" ||
       (!page.empty() && page.find_first_not_of("abcdefghijklmnopqrstuvwxyz-") == page.npos)) &&
      std::ranges::all_of(next, [](char letter) { return letter > ' ' && letter <= '~'; });
  return is_own && page != "sign-in" ? next : otherwise;
}

HttpResponse SignIn(const Visit& visit) {
  std::string token = visit.Field("token");
  std::erase_if(token, [](unsigned char letter) { return std::isspace(letter); });
  HttpResponse response =
      Redirect(NextPage(visit, CheckToken(visit.database, token) ? "team" : "jury"));
  SetTokenCookie(visit, token, response);
  return response;
}

HttpResponse SignOut(const Visit& visit) {
  HttpResponse response = Redirect("sign-in");
  SetTokenCookie(visit, "", response);
  return response;
}

HttpResponse Register(const Visit& visit) {
  const std::string token =
      RegisterTeam(visit.database, visit.contest, visit.Field("name"), visit.Field("invitation"));
  const std::string name = CleanTeamName(visit.Field("name"));
  if (FormatOf(visit.request) != "html") {
    HttpResponse response = MakeResponse(200, "text", CsvLine({CsvText(name), token}));
    response.headers[kDoneHeader] = "yes";
    return response;
  }
  const Visit member{visit.database, visit.request, visit.contest, FindTeam(visit.database, name)};
  HttpResponse response = ShowPage(
      member, {.title = Tr("Registered"),
               .body = FillSite(member, "registered.html", {{"name", name}, {"token", token}})});
  SetTokenCookie(visit, token, response);
  return response;
}

HttpResponse ChooseLanguage(const Visit& visit) {
  HttpResponse response = Redirect(NextPage(visit, "./"));
  response.headers["Set-Cookie"] =
      fmt::format("okk_language={}; SameSite=Lax; Max-Age=31536000",
                  LanguageCode(ParseLanguage(visit.Field("language"))));
  return response;
}

}  // namespace

std::vector<Route> AccountRoutes() {
  return {
      {Route::kGet, "/sign-in",
       [](const Visit& visit) { return ShowSignIn(visit, "", visit.Field("next")); }},
      {Route::kPost, "/sign-in", SignIn},
      {Route::kPost, "/sign-out", SignOut},
      {Route::kPost, "/register", Register},
      {Route::kPost, "/language", ChooseLanguage},
  };
}

}  // namespace okk
