#include "grader/leaderboard/site/visit.h"

#include <fmt/core.h>

#include <algorithm>

#include "grader/leaderboard/http/url.h"
#include "grader/report/language.h"

namespace okk {

Viewer Visit::viewer() const {
  return {.is_organiser = is_organiser,
          .team = team.transform([](const Team& own) { return own.id; })};
}

std::string Visit::Field(const std::string& name) const {
  const auto part = std::ranges::find(request.form, name, &FormPart::name);
  return part == request.form.end() ? FieldOf(request.query, name) : part->contents;
}

const Team& Visit::RequireTeam() const {
  if (team) return *team;
  throw Refusal(401, Tr("this needs your team's token"));
}

void Visit::RequireOrganiser() const {
  if (!is_organiser) throw Refusal(401, Tr("this needs the organiser's token"));
}

std::string Visit::Identity() const {
  return team ? std::to_string(team->id) : is_organiser ? "organiser" : "";
}

std::string FormatOf(const HttpRequest& request) {
  if (request.query.contains("format")) return request.query.at("format");
  const bool takes_pages = FieldOf(request.headers, "accept").contains("text/html");
  return request.is_post && !takes_pages ? "text" : "html";
}

HttpResponse MakeResponse(int status, std::string_view format, std::string body) {
  static const HttpFields types = {{"html", "text/html; charset=utf-8"},
                                   {"json", "application/json; charset=utf-8"},
                                   {"csv", "text/csv; charset=utf-8"},
                                   {"text", "text/plain; charset=utf-8"},
                                   {"css", "text/css; charset=utf-8"},
                                   {"js", "text/javascript; charset=utf-8"},
                                   {"png", "image/png"},
                                   {"svg", "image/svg+xml"},
                                   {"zip", "application/zip"}};
  return {status,
          std::move(body),
          types.at(std::string(format)),
          {{"Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
            "connect-src 'self'; form-action 'self'; base-uri 'self'; frame-ancestors 'none'"},
           {"X-Content-Type-Options", "nosniff"},
           {"Referrer-Policy", "same-origin"},
           {"Cache-Control", "no-store"}}};
}

HttpResponse Download(std::string_view format, std::string_view name, std::string body) {
  HttpResponse response = MakeResponse(200, format, std::move(body));
  response.headers["Content-Disposition"] = "attachment; filename*=UTF-8''" + PercentEncoded(name);
  return response;
}

HttpResponse Redirect(const std::string& location) {
  HttpResponse response = MakeResponse(303, "text", "");
  response.headers["Location"] = location;
  return response;
}

std::string LinkTo(std::string_view page, const HttpFields& query) {
  HttpRequest request{.path = std::string(page), .query = query};
  std::erase_if(request.query, [](const auto& field) { return field.second.empty(); });
  return TargetOf(request);
}

}  // namespace okk
