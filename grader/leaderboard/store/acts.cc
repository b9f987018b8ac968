#include "grader/leaderboard/store/acts.h"

#include <fmt/core.h>
#include <pwd.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

namespace okk {
namespace {

// Assistants share a service's account through sudo.
std::string UserName() {
  if (const char* caller = std::getenv("SUDO_USER")) return caller;
  passwd entry = {};
  passwd* found = nullptr;
  std::array<char, 4096> storage = {};
  getpwuid_r(getuid(), &entry, storage.data(), storage.size(), &found);
  return found ? found->pw_name : fmt::format("user {}", getuid());
}

}  // namespace

void RecordAct(Database& database, const Act& act) {
  database.Run("INSERT INTO acts VALUES (NULL, ?, ?, ?, ?, ?)", act.action, act.subject, act.reason,
               act.actor.empty() ? UserName() : act.actor, Now());
}

std::vector<Act> LoadActs(Database& database) {
  Statement rows =
      database.Query("SELECT action, subject, reason, actor, time FROM acts ORDER BY id");
  std::vector<Act> acts;
  while (rows.Step()) {
    acts.push_back({rows.Text(0), rows.Text(1), rows.Text(2), rows.Text(3), rows.Integer(4)});
  }
  return acts;
}

std::string TeamSubject(std::string_view name) { return fmt::format("team \"{}\"", name); }

}  // namespace okk
