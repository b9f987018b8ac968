// The command line's side of a contest server. The server renders each answer, and the client only
// makes sure that it is safe to print.

#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/judge/judge.h"
#include "grader/leaderboard/http/send.h"
#include "grader/leaderboard/site/reading/handout.h"

namespace okk {

struct ServerAnswer {
  std::string body;
  Verdict verdict;             // The worst of the submissions in it.
  std::string queue_position;  // Of the first of them that waits; empty if none does.
};

// Every method throws UsageError with the server's reason for a refusal.
class ContestClient {
 public:
  // `token` may be empty, for the public board.
  ContestClient(std::string url, std::string token);

  // Returns the submissions' numbers, such as "7,8". `team` is checked unless it is empty.
  std::string Upload(const std::string& team, const std::vector<Solution>& solutions) const;

  // Both return a line to print: the team's name and token, and what holds now.
  std::string Register(const std::string& team, const std::string& invitation) const;
  std::string ChooseFinal(int64_t submission, bool is_withdrawal) const;

  Handout FetchProblems() const;

  ServerAnswer Ask(HttpFields question, const std::string& format) const;

  // Outlasts a restart of the server. `on_news` gets each change of the position in the queue.
  ServerAnswer AwaitResults(const std::string& submissions, const std::string& format,
                            const std::function<void(std::string_view)>& on_news) const;

 private:
  HttpResponse Exchange(HttpRequest request, const char* expected_header) const;

  std::string url_;
  std::string token_;
};

}  // namespace okk
