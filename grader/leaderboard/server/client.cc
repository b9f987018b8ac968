#include "grader/leaderboard/server/client.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <thread>
#include <utility>

#include "grader/leaderboard/site/headers.h"
#include "grader/leaderboard/site/work/intake.h"
#include "grader/leaderboard/store/runs.h"
#include "grader/report/terminal.h"

namespace okk {
namespace {

constexpr std::chrono::milliseconds kFirstPollPause{50};
constexpr std::chrono::milliseconds kLongestPollPause{2000};
constexpr double kLongestSecondsFarBack = 30;
constexpr std::chrono::seconds kLongestOutage{60};
constexpr int kMostRefusalColumns = 400;

// When to ask again. Hundreds of clients that asked at full speed would take the cores from the
// judges, so one that is far back sleeps for half of the time that the queue seems to need.
class Patience {
 public:
  std::chrono::duration<double> NextPause() {
    const std::chrono::duration<double> far_back(std::exchange(seconds_far_back_, 0));
    return std::max<std::chrono::duration<double>>(
        std::exchange(pause_, std::min(pause_ * 5 / 4, kLongestPollPause)), far_back);
  }

  void NotePosition(int64_t position) {
    outage_start_ = Clock::time_point::max();
    const double ahead = static_cast<double>(position) - 1;
    most_ahead_ = std::max(most_ahead_, ahead);
    const double waited = std::chrono::duration<double>(Clock::now() - start_).count();
    const double seconds_for_each = waited / (most_ahead_ - ahead + 1);
    seconds_far_back_ = std::min(ahead * seconds_for_each / 2, kLongestSecondsFarBack);
  }

  bool OutlastsOutage() {
    outage_start_ = std::min(outage_start_, Clock::now());
    return Clock::now() - outage_start_ <= kLongestOutage;
  }

 private:
  using Clock = std::chrono::steady_clock;

  const Clock::time_point start_ = Clock::now();
  Clock::time_point outage_start_ = Clock::time_point::max();
  std::chrono::milliseconds pause_ = kFirstPollPause;
  double most_ahead_ = 0;
  double seconds_far_back_ = 0;
};

}  // namespace

ContestClient::ContestClient(std::string url, std::string token)
    : url_(std::move(url)), token_(std::move(token)) {
  // A token read from a file may end in a line break, and none may reach a header.
  std::erase_if(token_, [](unsigned char letter) { return std::isspace(letter); });
}

HttpResponse ContestClient::Exchange(HttpRequest request, const char* expected_header) const {
  if (!token_.empty()) request.headers["Authorization"] = fmt::format("Bearer {}", token_);
  HttpResponse response = SendHttp(url_, request);
  if (response.headers.contains(expected_header)) return response;
  std::string cause = fmt::format("{} answered with HTTP status {}", url_, response.status);
  if (response.status < 400) throw UsageError(cause + ", but not as a contest server does");
  if (response.content_type.starts_with("text/plain")) {
    cause += fmt::format(": {}", Shorten(Escape(response.body.substr(0, response.body.find('\n'))),
                                         kMostRefusalColumns));
  }
  // A proxy gives these while the server restarts.
  if (response.status >= 502) throw UnreachableError(cause);
  throw UsageError(cause);
}

std::string ContestClient::Upload(const std::string& team,
                                  const std::vector<Solution>& solutions) const {
  HttpRequest request{.path = "/submit", .form = FormOfSolutions(solutions), .is_post = true};
  request.form.push_back({.name = "team", .contents = team});
  return Escape(Exchange(std::move(request), kSubmissionsHeader).headers.at(kSubmissionsHeader));
}

std::string ContestClient::Register(const std::string& team, const std::string& invitation) const {
  return EscapeLines(Exchange({.path = "/register",
                               .form = {{"name", "", team}, {"invitation", "", invitation}},
                               .is_post = true},
                              kDoneHeader)
                         .body);
}

std::string ContestClient::ChooseFinal(int64_t submission, bool is_withdrawal) const {
  return EscapeLines(Exchange({.path = "/final",
                               .form = {{"submission", "", std::to_string(submission)},
                                        {"undo", "", is_withdrawal ? "yes" : ""}},
                               .is_post = true},
                              kDoneHeader)
                         .body);
}

Handout ContestClient::FetchProblems() const {
  return ParseHandout(Exchange({.path = "/problems.json"}, kDoneHeader).body);
}

ServerAnswer ContestClient::Ask(HttpFields question, const std::string& format) const {
  question["format"] = format;
  const HttpResponse response =
      Exchange({.path = "/", .query = std::move(question)}, kVerdictHeader);
  return {EscapeLines(response.body), ParseVerdict(response.headers.at(kVerdictHeader)),
          Escape(FieldOf(response.headers, kQueuePositionHeader))};
}

ServerAnswer ContestClient::AwaitResults(
    const std::string& submissions, const std::string& format,
    const std::function<void(std::string_view)>& on_news) const {
  // A team's submissions are judged in order.
  const std::string last = submissions.substr(submissions.rfind(',') + 1);
  Patience patience;
  std::string last_news;
  while (true) {
    std::this_thread::sleep_for(patience.NextPause());
    std::string news;
    try {
      ServerAnswer answer = Ask({{"submission", last}}, format);
      if (answer.queue_position.empty()) {
        return last == submissions ? answer : Ask({{"submission", submissions}}, format);
      }
      patience.NotePosition(std::atoll(answer.queue_position.c_str()));
      news = answer.queue_position == "1"
                 ? "Being judged"
                 : fmt::format("Position {} in the queue", answer.queue_position);
    } catch (const UnreachableError& error) {
      if (!patience.OutlastsOutage()) {
        throw UsageError(fmt::format(
            "{}. Your files are stored; 'leaderboard --submission {}' shows their results later",
            error.what(), submissions));
      }
      news = "The server does not answer; trying again";
    }
    if (news != last_news) on_news(last_news = news);
  }
}

}  // namespace okk
