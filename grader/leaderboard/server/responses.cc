#include "grader/leaderboard/server/responses.h"

#include <fmt/core.h>

#include "grader/report/markup_template.h"

namespace okk {
namespace {

constexpr std::string_view kCookieStart = "okk_token=";

}  // namespace

PageFrame SiteFrame(const std::vector<std::string>& forms) {
  static const MarkupTemplate navigation("grader/leaderboard/server/navigation.html");
  static const MarkupTemplate all_forms("grader/leaderboard/server/forms.html");
  std::map<std::string, std::string> chosen;
  for (const std::string& form : forms) chosen[form] = "yes";
  return {.navigation = navigation.Fill(),
          .forms = chosen.empty() ? "" : all_forms.Fill(chosen),
          .has_links = true};
}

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
  const PageFrame frame = status == 401 ? SiteFrame({"sign_in"}) : SiteFrame();
  return MakeResponse(status, "html",
                      DocumentPage({"Refused", {{.notes = {std::string(cause)}}}}, frame));
}

HttpResponse Redirect(const std::string& location) {
  HttpResponse response = MakeResponse(303, "text", "");
  response.headers["Location"] = location;
  return response;
}

HttpResponse WithTokenCookie(const HttpRequest& request, std::string_view token,
                             HttpResponse response) {
  response.headers["Set-Cookie"] =
      fmt::format("{}{}; HttpOnly; SameSite=Strict{}{}", kCookieStart, token,
                  token.empty() ? "; Max-Age=0" : "",
                  FieldOf(request.headers, "origin").starts_with("https:") ? "; Secure" : "");
  return response;
}

std::string TokenInCookie(const HttpRequest& request) {
  const std::string cookies = FieldOf(request.headers, "cookie");
  size_t start = cookies.find(kCookieStart);
  if (start == cookies.npos) return "";
  start += kCookieStart.size();
  return cookies.substr(start, cookies.find(';', start) - start);
}

}  // namespace okk
