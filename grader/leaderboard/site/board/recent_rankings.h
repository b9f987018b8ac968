// While submissions wait, the cores belong to the judges, and a ranking is out of date anyway. So
// its readers then share an answer for a moment. A ranking is the same for all who may see it.

#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <mutex>

#include "grader/leaderboard/http/message.h"

namespace okk {

class RecentRankings {
 public:
  // For any thread. Calls `make` unless the same question was answered just now.
  HttpResponse Answer(const HttpFields& question, const std::function<HttpResponse()>& make);

 private:
  struct Kept {
    std::chrono::steady_clock::time_point made;
    HttpResponse response;
  };

  std::mutex mutex_;
  std::map<HttpFields, Kept> kept_;
};

}  // namespace okk
