#include "grader/leaderboard/server/open_boards.h"

#include <optional>

#include "grader/leaderboard/store/schema.h"

namespace okk {

void OpenBoards::Lend(const std::function<void(Database&)>& use) {
  std::optional<Database> database;
  std::unique_lock lock(mutex_);
  if (!idle_.empty()) {
    database = std::move(idle_.back());
    idle_.pop_back();
  }
  lock.unlock();
  if (!database) database.emplace(path_);
  Migrate(*database, SchemaSteps());  // A newer grader may have been at the file meanwhile.
  use(*database);
  lock.lock();
  idle_.push_back(std::move(*database));
}

}  // namespace okk
