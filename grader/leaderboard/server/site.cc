#include "grader/leaderboard/server/site.h"

#include <fmt/core.h>

#include <algorithm>

#include "grader/leaderboard/fingerprint.h"
#include "grader/leaderboard/server/intake.h"
#include "grader/leaderboard/store/schema.h"
#include "grader/leaderboard/views/answer.h"
#include "grader/leaderboard/views/investigation.h"
#include "grader/leaderboard/views/wording.h"
#include "grader/report/markup_template.h"

namespace okk {
namespace {

constexpr int kBoardRefreshSeconds = 30;
constexpr int kWaitingRefreshSeconds = 2;
constexpr std::string_view kCookieStart = "okk_token=";

// `forms` names a part of forms.html, or none.
PageFrame SiteFrame(const std::string& forms = "") {
  static const MarkupTemplate navigation("grader/leaderboard/server/navigation.html");
  static const MarkupTemplate all_forms("grader/leaderboard/server/forms.html");
  return {.navigation = navigation.Fill(),
          .forms = all_forms.Fill({{forms, "yes"}}),
          .has_links = true};
}

// Pages are for browsers. Other clients name a format, or get text.
std::string FormatOf(const HttpRequest& request) {
  if (request.query.contains("format")) return request.query.at("format");
  const bool takes_pages =
      FieldOf(request.headers, "accept").find("text/html") != std::string::npos;
  return request.is_post && !takes_pages ? "text" : "html";
}

HttpResponse MakeResponse(int status, std::string_view format, std::string body) {
  const HttpFields types = {{"html", "text/html"},
                            {"json", "application/json"},
                            {"csv", "text/csv"},
                            {"text", "text/plain"}};
  return {status,
          std::move(body),
          fmt::format("{}; charset=utf-8", types.at(std::string(format))),
          {{"Content-Security-Policy",
            "default-src 'none'; style-src 'unsafe-inline'; form-action 'self'; "
            "frame-ancestors 'none'"},
           {"X-Content-Type-Options", "nosniff"},
           {"Cache-Control", "no-store"}}};
}

HttpResponse Refuse(const HttpRequest& request, int status, std::string_view cause) {
  // What goes wrong on the server's side is for the organiser alone to read.
  if (status >= 500) {
    Tell(Escape(cause));
    cause = status == 503 ? "the server cannot use its database or its disk (locked, full or "
                            "damaged), and stored nothing; try again later, or tell the organiser"
                          : "the server failed; tell the organiser";
  }
  if (FormatOf(request) != "html") return MakeResponse(status, "text", Escape(cause) + "\n");
  const PageFrame frame = SiteFrame(status == 401 ? "sign_in" : "");
  return MakeResponse(status, "html",
                      DocumentPage({"Refused", {{.notes = {std::string(cause)}}}}, frame));
}

HttpResponse Redirect(const std::string& location) {
  HttpResponse response = MakeResponse(303, "text", "");
  response.headers["Location"] = location;
  return response;
}

HttpResponse SetTokenCookie(const HttpRequest& request, std::string_view token) {
  HttpResponse response = Redirect("team");
  response.headers["Set-Cookie"] =
      fmt::format("{}{}; HttpOnly; SameSite=Strict{}{}", kCookieStart, token,
                  token.empty() ? "; Max-Age=0" : "",
                  FieldOf(request.headers, "origin").starts_with("https:") ? "; Secure" : "");
  return response;
}

std::string FormValue(const HttpRequest& request, std::string_view name) {
  const auto part = std::ranges::find(request.form, name, &FormPart::name);
  return part == request.form.end() ? "" : part->contents;
}

Team RequireToken(Database& database, std::string_view token) {
  const std::optional<Team> team = FindTeamByToken(database, token);
  if (!team) throw Refusal(401, "the token is unknown or has been revoked; ask the organiser");
  return *team;
}

// A stale cookie only signs its browser out, but a wrong token from a program is an error.
std::optional<Team> Authenticate(Database& database, const HttpRequest& request) {
  constexpr std::string_view kBearer = "bearer ";
  const std::string authorization = FieldOf(request.headers, "authorization");
  if (CaseFolded(authorization).starts_with(kBearer)) {
    return RequireToken(database, authorization.substr(kBearer.size()));
  }
  const std::string cookies = FieldOf(request.headers, "cookie");
  size_t start = cookies.find(kCookieStart);
  if (start == cookies.npos) return std::nullopt;
  start += kCookieStart.size();
  return FindTeamByToken(database, cookies.substr(start, cookies.find(';', start) - start));
}

HttpResponse Show(Database& database, const HttpRequest& request, const Question& question,
                  const std::optional<Team>& team, PageFrame frame) {
  const Findings findings =
      Investigate(database, question, {.team = team ? std::optional(team->id) : std::nullopt});
  if (question.view == View::kRanking) frame.refresh_seconds = kBoardRefreshSeconds;
  if (question.view == View::kSubmissions && findings.IsWaiting()) {
    frame.refresh_seconds = kWaitingRefreshSeconds;
  }
  const std::string format = FormatOf(request);
  HttpResponse response =
      MakeResponse(200, format, RenderFindings(findings, format, {.frame = frame}));
  response.headers[kVerdictHeader] = VerdictName(findings.WorstVerdict());
  for (const Record& record : findings.records) {
    if (!record.queue_position) continue;
    response.headers.emplace(kQueuePositionHeader, std::to_string(*record.queue_position));
  }
  return response;
}

HttpResponse ShowTeam(Database& database, const HttpRequest& request,
                      const std::optional<Team>& team) {
  if (team) {
    return Show(database, request, {.view = View::kHistory, .team = team->name}, team,
                SiteFrame("team"));
  }
  return MakeResponse(200, "html", DocumentPage({"Sign in to submit"}, SiteFrame("sign_in")));
}

HttpResponse TakeUpload(Database& database, const HttpRequest& request,
                        const std::optional<Team>& team) {
  if (!team) throw Refusal(401, "submitting needs your team's token");
  if (const std::string name = FormValue(request, "team"); !name.empty()) {
    const std::optional<Team> named = FindTeam(database, name);
    if (!named || named->id != team->id) {
      throw Refusal(403,
                    fmt::format(R"(the token is that of team "{}", not "{}")", team->name, name));
    }
  }
  const std::string ids =
      NumberList(AcceptSolutions(database, StoredContest(database, HiddenCases::kSkip), *team,
                                 SolutionsOfForm(request.form), request.arrived));
  HttpResponse response = Redirect(fmt::format("./?submission={}", ids));
  response.body = fmt::format("Stored as submission {}.\n", ids);
  response.headers[kSubmissionsHeader] = ids;
  return response;
}

HttpResponse Route(Database& database, const HttpRequest& request) {
  const std::optional<Team> team = Authenticate(database, request);
  if (!request.is_post) {
    if (request.path == "/team") return ShowTeam(database, request, team);
    if (request.path == "/") {
      return Show(database, request, ParseQuestion(request.query), team, SiteFrame());
    }
  } else if (const std::string from = FieldOf(request.headers, "sec-fetch-site");
             from == "cross-site" || from == "same-site") {
    // SameSite alone would trust every other port of this host, and its sibling hosts.
    throw Refusal(403, "the form came from another site");
  } else if (request.path == "/submit") {
    return TakeUpload(database, request, team);
  } else if (request.path == "/sign-out") {
    return SetTokenCookie(request, "");
  } else if (request.path == "/sign-in") {
    std::string token = FormValue(request, "token");
    RequireToken(database, token);
    std::erase_if(token, [](unsigned char letter) { return std::isspace(letter); });
    return SetTokenCookie(request, token);
  }
  throw Refusal(404, "there is no such page");
}

HttpResponse Respond(const std::string& database_path, const HttpRequest& request) {
  try {
    Database database = OpenBoard(database_path);
    return Route(database, request);
  } catch (const Refusal& refusal) {
    return Refuse(request, refusal.status(), refusal.what());
  } catch (const NotYoursError& error) {
    return Refuse(request, 403, error.what());
  } catch (const DatabaseError& error) {
    return Refuse(request, 503, error.what());
  } catch (const UsageError& error) {
    return Refuse(request, 400, error.what());
  } catch (const std::exception& error) {
    return Refuse(request, 500, error.what());
  }
}

}  // namespace

HttpHandlers ContestSite(const std::string& database_path, int64_t max_upload_bytes,
                         std::function<void()> on_queued) {
  return {.max_body_bytes = max_upload_bytes,
          .respond =
              [database_path, on_queued = std::move(on_queued)](const HttpRequest& request) {
                HttpResponse response = Respond(database_path, request);
                if (response.headers.contains(kSubmissionsHeader)) on_queued();
                return response;
              },
          .refuse = Refuse};
}

}  // namespace okk
