#include "grader/leaderboard/server/site.h"

#include <memory>

#include "grader/leaderboard/fingerprint.h"
#include "grader/leaderboard/server/open_boards.h"
#include "grader/leaderboard/site/account.h"
#include "grader/leaderboard/site/assets.h"
#include "grader/leaderboard/site/board/routes.h"
#include "grader/leaderboard/site/identity.h"
#include "grader/leaderboard/site/jury/routes.h"
#include "grader/leaderboard/site/layout.h"
#include "grader/leaderboard/site/reading/routes.h"
#include "grader/leaderboard/site/work/routes.h"

namespace okk {
namespace {

class Site {
 public:
  Site(const std::string& database_path, std::function<void()> on_queued,
       const SiteOptions& options)
      : boards_(database_path), may_play_(options.may_play) {
    for (const std::vector<Route>& part :
         {AccountRoutes(), BoardRoutes(), JuryRoutes(), ProblemRoutes(), ManualRoutes(),
          EditorRoutes(options.jobs), UploadRoutes(std::move(on_queued))})
      routes_.append_range(part);
  }

  HttpResponse Respond(const HttpRequest& request) {
    const Speaking speaking(LanguageOf(request));
    try {
      if (std::optional<HttpResponse> asset = FindAsset(request.path); asset && !request.is_post)
        return *asset;
      HttpResponse response;
      boards_.Lend([&](Database& database) { response = Receive(database, request); });
      return response;
    } catch (const DatabaseError& error) {
      return Refuse(request, nullptr, 503, error.what());
    } catch (const std::exception& error) {
      return Refuse(request, nullptr, 500, error.what());
    }
  }

 private:
  HttpResponse Receive(Database& database, const HttpRequest& request) const {
    Visit visit{database, request, StoredContest(database, HiddenCases::kSkip)};
    try {
      Identify(visit, may_play_);
      if (request.is_post) CheckForm(visit);
      return Answer(visit);
    } catch (const DatabaseError&) {
      throw;
    } catch (const Refusal& refusal) {
      return Refuse(request, &visit, refusal.status(), refusal.what());
    } catch (const UsageError& error) {
      return Refuse(request, &visit, 400, error.what());
    }
  }

  HttpResponse Answer(const Visit& visit) const {
    const HttpRequest& request = visit.request;
    for (const Route& route : routes_) {
      if ((route.method == Route::kPost) != request.is_post) continue;
      if (route.path == request.path) return route.answer(visit);
      if (!request.is_post && route.path != "/" && request.path == std::string(route.path) + "/")
        return Redirect(LinkTo(".." + std::string(route.path), request.query));
    }
    throw Refusal(404, Tr("there is no such page"));
  }

  OpenBoards boards_;
  bool may_play_;
  std::vector<Route> routes_;
};

}  // namespace

HttpHandlers ContestSite(const std::string& database_path, int64_t max_upload_bytes,
                         std::function<void()> on_queued, const SiteOptions& options) {
  const auto site = std::make_shared<Site>(database_path, std::move(on_queued), options);
  return {.max_body_bytes = max_upload_bytes,
          .respond = [site](const HttpRequest& request) { return site->Respond(request); },
          .refuse =
              [](const HttpRequest& request, int status, std::string_view cause) {
                const Speaking speaking(LanguageOf(request));
                return Refuse(request, nullptr, status, cause);
              }};
}

}  // namespace okk
