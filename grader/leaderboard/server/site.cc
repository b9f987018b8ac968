#include "grader/leaderboard/server/site.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "grader/leaderboard/entry.h"
#include "grader/leaderboard/fingerprint.h"
#include "grader/leaderboard/server/handout.h"
#include "grader/leaderboard/server/intake.h"
#include "grader/leaderboard/server/open_boards.h"
#include "grader/leaderboard/server/recent_rankings.h"
#include "grader/leaderboard/server/responses.h"
#include "grader/leaderboard/store/queue.h"
#include "grader/leaderboard/store/team_name.h"
#include "grader/leaderboard/views/answer.h"
#include "grader/leaderboard/views/csv.h"
#include "grader/leaderboard/views/investigation.h"
#include "grader/leaderboard/views/wording.h"

namespace okk {
namespace {

constexpr int kBoardRefreshSeconds = 30;
constexpr int kWaitingRefreshSeconds = 2;
constexpr int64_t kBusyQueueLength = 8;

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
  const std::string token = TokenInCookie(request);
  return token.empty() ? std::nullopt : FindTeamByToken(database, token);
}

Viewer ViewerOf(const std::optional<Team>& team) {
  return {.team = team ? std::optional(team->id) : std::nullopt};
}

HttpResponse Show(Database& database, const HttpRequest& request, const Question& question,
                  const std::optional<Team>& team, PageFrame frame) {
  const Findings findings = Investigate(database, question, ViewerOf(team));
  const auto waiting = std::ranges::find_if(
      findings.records, [](const Record& each) { return !!each.queue_position; });
  if (question.view == View::kRanking) frame.refresh_seconds = kBoardRefreshSeconds;
  if (question.view == View::kSubmissions && waiting != findings.records.end()) {
    frame.refresh_seconds = static_cast<int>(std::min<int64_t>(
        kWaitingRefreshSeconds + *waiting->queue_position / 4, kBoardRefreshSeconds));
  }
  const std::string format = FormatOf(request);
  HttpResponse response =
      MakeResponse(200, format, RenderFindings(findings, format, {.frame = frame}));
  response.headers[kVerdictHeader] = VerdictName(findings.WorstVerdict());
  if (waiting != findings.records.end()) {
    response.headers[kQueuePositionHeader] = std::to_string(*waiting->queue_position);
  }
  return response;
}

HttpResponse ShowSignIn(const Contest& contest, int status, const std::string& title) {
  std::vector<std::string> forms = {"sign_in"};
  if (!contest.invitation.empty()) forms.emplace_back("register");
  return MakeResponse(status, "html", DocumentPage({title}, SiteFrame(forms)));
}

HttpResponse ShowBoard(Database& database, const HttpRequest& request,
                       const std::optional<Team>& team, RecentRankings& recent) {
  if (!team) {
    const Contest contest = StoredContest(database, HiddenCases::kSkip);
    if (contest.needs_sign_in && FormatOf(request) == "html")
      return ShowSignIn(contest, 401, "Sign in to see the board");
    RequireAdmission(contest, {});
  }
  const Question question = ParseQuestion(request.query);
  const auto show = [&] { return Show(database, request, question, team, SiteFrame()); };
  const bool is_shared =
      question.view == View::kRanking && QueueLength(database) >= kBusyQueueLength;
  return is_shared ? recent.Answer(request.query, show) : show();
}

HttpResponse ShowTeam(Database& database, const HttpRequest& request,
                      const std::optional<Team>& team) {
  if (!team)
    return ShowSignIn(StoredContest(database, HiddenCases::kSkip), 200, "Sign in to submit");
  return Show(database, request, {.view = View::kHistory, .team = team->name}, team,
              SiteFrame({"team"}));
}

HttpResponse SendHandout(Database& database, const std::optional<Team>& team) {
  const Contest contest = StoredContest(database, HiddenCases::kSkip);
  RequireAdmission(contest, ViewerOf(team));
  HttpResponse response =
      MakeResponse(200, "json", HandoutJson(HandoutFor(contest, ViewerOf(team))));
  response.headers[kDoneHeader] = "yes";
  return response;
}

HttpResponse TakeRegistration(Database& database, const HttpRequest& request) {
  const std::string name = FormValue(request, "name");
  const std::string token = RegisterTeam(database, StoredContest(database, HiddenCases::kSkip),
                                         name, FormValue(request, "invitation"));
  const std::string clean = CleanTeamName(name);
  if (FormatOf(request) != "html") {
    HttpResponse response = MakeResponse(200, "text", CsvLine({CsvText(clean), token}));
    response.headers[kDoneHeader] = "yes";
    return response;
  }
  const Document page = {
      "Registered",
      {{.notes = {fmt::format(
            "Team {} is signed in. Keep this token, which cannot be shown again. It "
            "signs you in, and 'grader submit' takes it as OKK_TOKEN.",
            clean)},
        .listing = {{token}}}}};
  return WithTokenCookie(request, token,
                         MakeResponse(200, "html", DocumentPage(page, SiteFrame())));
}

HttpResponse TakeChoice(Database& database, const HttpRequest& request,
                        const std::optional<Team>& team) {
  if (!team) throw Refusal(401, "choosing needs your team's token");
  const std::string outcome = ChooseFinal(
      database, ViewerOf(team), ParseNumberField("submission", FormValue(request, "submission")),
      !FormValue(request, "undo").empty(), request.arrived);
  HttpResponse response = Redirect("team");
  response.body = outcome + "\n";
  response.headers[kDoneHeader] = "yes";
  return response;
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

HttpResponse Route(Database& database, const HttpRequest& request, RecentRankings& recent) {
  const std::optional<Team> team = Authenticate(database, request);
  if (!request.is_post) {
    if (request.path == "/problems.json") return SendHandout(database, team);
    if (request.path == "/team") return ShowTeam(database, request, team);
    if (request.path == "/") return ShowBoard(database, request, team, recent);
  } else if (const std::string from = FieldOf(request.headers, "sec-fetch-site");
             from == "cross-site" || from == "same-site") {
    // SameSite alone would trust every other port of this host, and its sibling hosts.
    throw Refusal(403, "the form came from another site");
  } else if (request.path == "/submit") {
    return TakeUpload(database, request, team);
  } else if (request.path == "/final") {
    return TakeChoice(database, request, team);
  } else if (request.path == "/register") {
    return TakeRegistration(database, request);
  } else if (request.path == "/sign-out") {
    return WithTokenCookie(request, "", Redirect("team"));
  } else if (request.path == "/sign-in") {
    std::string token = FormValue(request, "token");
    RequireToken(database, token);
    std::erase_if(token, [](unsigned char letter) { return std::isspace(letter); });
    return WithTokenCookie(request, token, Redirect("team"));
  }
  throw Refusal(404, "there is no such page");
}

HttpResponse Respond(OpenBoards& boards, const HttpRequest& request, RecentRankings& recent) {
  try {
    HttpResponse response;
    boards.Lend([&](Database& database) { response = Route(database, request, recent); });
    return response;
  } catch (const Refusal& refusal) {
    return Refuse(request, refusal.status(), refusal.what());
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
  return {
      .max_body_bytes = max_upload_bytes,
      .respond =
          [boards = std::make_shared<OpenBoards>(database_path), on_queued = std::move(on_queued),
           recent = std::make_shared<RecentRankings>()](const HttpRequest& request) {
            HttpResponse response = Respond(*boards, request, *recent);
            if (response.headers.contains(kSubmissionsHeader)) on_queued();
            return response;
          },
      .refuse = Refuse};
}

}  // namespace okk
