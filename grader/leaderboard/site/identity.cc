#include "grader/leaderboard/site/identity.h"

#include <fmt/core.h>

#include <boost/algorithm/string/trim.hpp>
#include <ranges>

#include "grader/leaderboard/store/site_keys.h"

namespace okk {
namespace {

std::string TokenCookieName(Database& database) { return "okk_token_" + SiteName(database); }

// A proxy, or a stranger's name that resolves to this machine, must not reach the playground.
bool IsFromThisMachine(const HttpRequest& request) {
  const std::string authority = CaseFolded(FieldOf(request.headers, "host"));
  const std::string host = authority.substr(0, authority.find(':', authority.find(']') + 1));
  return (host == "localhost" || host == "127.0.0.1" || host == "[::1]") &&
         !request.headers.contains("forwarded") && !request.headers.contains("x-forwarded-for");
}

// Browsers send Sec-Fetch-Site only over TLS or to their own machine. Elsewhere, Origin tells.
bool IsFromAnotherSite(const HttpRequest& request) {
  const std::string site = FieldOf(request.headers, "sec-fetch-site");
  if (!site.empty()) return site != "same-origin" && site != "none";
  const std::string origin = CaseFolded(FieldOf(request.headers, "origin"));
  const std::string host = CaseFolded(FieldOf(request.headers, "host"));
  return !origin.empty() && origin != "http://" + host && origin != "https://" + host;
}

std::string CookieOf(const HttpRequest& request, std::string_view name) {
  const std::string cookies = FieldOf(request.headers, "cookie");
  for (const auto part : std::views::split(cookies, ';')) {
    const std::string cookie = boost::trim_copy(std::string(std::from_range, part));
    if (cookie.starts_with(name) && cookie[name.size()] == '=')
      return cookie.substr(name.size() + 1);
  }
  return "";
}

}  // namespace

std::string ThemeOf(const HttpRequest& request) {
  const std::string theme = CookieOf(request, "okk_theme");
  return theme == "light" || theme == "dark" ? theme : "";
}

Language LanguageOf(const HttpRequest& request) {
  // Programs read the other formats.
  if (request.query.contains("format") && FormatOf(request) != "html") return Language::kEnglish;
  const std::string chosen = CookieOf(request, "okk_language");
  const std::string wanted = chosen.empty() ? FieldOf(request.headers, "accept-language") : chosen;
  return CaseFolded(wanted).starts_with("zh") ? Language::kChinese : Language::kEnglish;
}

bool CheckToken(Database& database, std::string_view token) {
  if (FindTeamByToken(database, token)) return true;
  if (IsOrganiserToken(database, token)) return false;
  throw Refusal(401, Tr("the token is unknown or has been revoked; ask the organiser"));
}

void Identify(Visit& visit, bool may_play) {
  constexpr std::string_view kBearer = "bearer ";
  Database& database = visit.database;
  const std::string authorization = FieldOf(visit.request.headers, "authorization");
  const bool is_program = CaseFolded(authorization).starts_with(kBearer);
  const std::string token = is_program ? authorization.substr(kBearer.size())
                                       : CookieOf(visit.request, TokenCookieName(database));
  if (!token.empty()) {
    visit.team = FindTeamByToken(database, token);
    visit.is_organiser = !visit.team && IsOrganiserToken(database, token);
  }
  if (visit.team || visit.is_organiser) return;
  // A stale cookie only signs its browser out, but a wrong token from a program is an error.
  if (is_program) CheckToken(database, token);
  visit.is_playground = may_play && visit.contest.text.empty() &&
                        IsFromThisMachine(visit.request) && !HasTeamTokens(database);
  if (!visit.is_playground) return;
  visit.team = FindTeam(database, kPlaygroundTeam);  // Without taking the lock to write.
  if (!visit.team) visit.team = FindOrAddTeam(database, kPlaygroundTeam);
}

void CheckForm(const Visit& visit) {
  if (IsFromAnotherSite(visit.request)) {
    throw Refusal(
        403, Tr("the form came from another site, or through a proxy that hides the Host header"));
  }
  const std::string author = visit.Field("as");
  if (author.empty() || author == visit.Identity()) return;
  if (visit.Identity().empty())
    throw Refusal(401, Tr("you have been signed out; sign in, and send it again"));
  throw Refusal(409, Tr("this browser has since signed in as somebody else, so nothing was done; "
                        "load the page again"));
}

// Lax, so that a link from another site arrives signed in. No GET changes anything.
void SetTokenCookie(const Visit& visit, std::string_view token, HttpResponse& response) {
  response.headers["Set-Cookie"] =
      fmt::format("{}={}; HttpOnly; SameSite=Lax{}{}", TokenCookieName(visit.database), token,
                  token.empty() ? "; Max-Age=0" : "",
                  FieldOf(visit.request.headers, "origin").starts_with("https:") ? "; Secure" : "");
}

}  // namespace okk
