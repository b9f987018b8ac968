// Connections to one board that wait for the next request. Opening one parses the schema, which is
// half of the work of a small answer.

#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <vector>

#include "grader/leaderboard/store/database.h"

namespace okk {

class OpenBoards {
 public:
  explicit OpenBoards(std::string path) : path_(std::move(path)) {}

  // For any thread. Throws as OpenBoard does. After any exception, the connection is closed.
  void Lend(const std::function<void(Database&)>& use);

 private:
  const std::string path_;
  std::mutex mutex_;
  std::vector<Database> idle_;
};

}  // namespace okk
