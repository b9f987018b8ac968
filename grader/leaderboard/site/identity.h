// Who a request comes from, and whether it may be trusted to act for them.

#pragma once

#include <string>
#include <string_view>

#include "grader/leaderboard/site/visit.h"
#include "grader/report/language.h"

namespace okk {

inline constexpr std::string_view kPlaygroundTeam = "playground";

// "light" or "dark" if the visitor has chosen, and else empty.
std::string ThemeOf(const HttpRequest& request);

// The visitor's choice, or else the browser's.
Language LanguageOf(const HttpRequest& request);

// Sets who visits. With `may_play`, a board that has no contest file and no team's token is a
// playground for a browser on this machine. Throws Refusal for a program's wrong token.
void Identify(Visit& visit, bool may_play);

// Throws Refusal if a form came from another site, or was filled in as somebody else.
void CheckForm(const Visit& visit);

// Throws Refusal unless the token is a team's or the organiser's. Returns whether it is a team's.
bool CheckToken(Database& database, std::string_view token);

// An empty token signs the browser out.
void SetTokenCookie(const Visit& visit, std::string_view token, HttpResponse& response);

}  // namespace okk
