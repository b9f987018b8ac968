#include <fmt/core.h>

#include <deque>
#include <memory>
#include <mutex>

#include "grader/leaderboard/entry.h"
#include "grader/leaderboard/site/headers.h"
#include "grader/leaderboard/site/layout.h"
#include "grader/leaderboard/site/work/allowances.h"
#include "grader/leaderboard/site/work/intake.h"
#include "grader/leaderboard/site/work/routes.h"
#include "grader/leaderboard/store/digest.h"
#include "grader/leaderboard/views/wording.h"
#include "grader/report/language.h"

namespace okk {
namespace {

// A page's form has a ticket. The same files with the same ticket are a double click or a browser's
// retry, and get the first answer again.
class RecentUploads {
 public:
  std::string StoreOnce(const std::string& key, const std::function<std::string()>& store) {
    constexpr size_t kMostKept = 4096;
    const std::lock_guard lock(mutex_);
    const auto known = std::ranges::find(recent_, key, &Upload::key);
    if (known != recent_.end()) return known->submissions;
    std::string submissions = store();
    if (recent_.size() == kMostKept) recent_.pop_front();
    recent_.push_back({key, submissions});
    return submissions;
  }

 private:
  struct Upload {
    std::string key;
    std::string submissions;
  };
  std::mutex mutex_;
  std::deque<Upload> recent_;
};

void CheckNamedTeam(const Visit& visit, const Team& team) {
  const std::string name = visit.Field("team");
  if (name.empty()) return;
  const std::optional<Team> named = FindTeam(visit.database, name);
  if (named && named->id == team.id) return;
  throw Refusal(403, fmt::format(R"(the token is that of team "{}", not "{}")", team.name, name));
}

HttpResponse TakeUpload(const Visit& visit, RecentUploads& recent) {
  if (!visit.team) throw Refusal(401, Tr("submitting needs your team's token"));
  const Team& team = *visit.team;
  CheckNamedTeam(visit, team);
  const std::vector<Solution> solutions = SolutionsOfForm(visit.request.form);
  const auto store = [&] {
    return NumberList(
        AcceptSolutions(visit.database, visit.contest, team, solutions, visit.request.arrived));
  };
  const std::string ticket = visit.Field("ticket");
  DigestBuilder key;
  key.Add(visit.Identity()).Add(ticket);
  for (const Solution& solution : solutions) key.Add(SourceDigest(solution.source));
  const std::string ids = ticket.empty() ? store() : recent.StoreOnce(key.Short(), store);
  // A script follows a redirect without seeing its headers.
  HttpResponse response = visit.Field("stay").empty()
                              ? Redirect(fmt::format("./?submission={}", ids))
                              : MakeResponse(200, "text", "");
  response.body = fmt::format("Stored as submission {}.\n", ids);
  response.headers[kSubmissionsHeader] = ids;
  return response;
}

}  // namespace

std::string UploadForm(const Visit& visit) {
  nlohmann::json values = AllowancesOf(visit, nullptr);
  values["ticket"] = RandomToken();
  return FillSite(visit, "work/upload.html", std::move(values));
}

std::vector<Route> UploadRoutes(std::function<void()> on_queued) {
  return {{Route::kPost, "/submit",
           [on_queued = std::move(on_queued),
            recent = std::make_shared<RecentUploads>()](const Visit& visit) {
             HttpResponse response = TakeUpload(visit, *recent);
             on_queued();
             return response;
           }}};
}

}  // namespace okk
