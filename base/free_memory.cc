#include "base/free_memory.h"

#include <algorithm>
#include <fstream>
#include <optional>
#include <string>

namespace okk {
namespace {

namespace fs = std::filesystem;

// The number after the word `key`, or without a key the first word. None for "max".
std::optional<int64_t> NumberIn(const fs::path& path, std::string_view key = "") {
  std::ifstream file(path);
  for (std::string word; word != key && file >> word;) {
  }
  int64_t number = 0;
  return file >> number ? std::optional(number) : std::nullopt;
}

// The names differ between the two versions of control groups.
struct GroupFiles {
  const char* line_mark;  // In /proc/self/cgroup.
  const char* mount;
  const char* limit;
  const char* used;
  const char* cache;  // The key, in memory.stat, of what Linux would give back.
};

constexpr GroupFiles kVersions[] = {
    {"0::/", "sys/fs/cgroup", "memory.max", "memory.current", "inactive_file"},
    {":memory:/", "sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes",
     "total_inactive_file"}};

int64_t RoomInGroups(const fs::path& mount, fs::path group, const GroupFiles& files) {
  for (int64_t room = INT64_MAX;; group = group.parent_path()) {
    const fs::path folder = mount / group;
    if (const std::optional<int64_t> limit = NumberIn(folder / files.limit)) {
      const int64_t used = NumberIn(folder / files.used).value_or(0) -
                           NumberIn(folder / "memory.stat", files.cache).value_or(0);
      room = std::min(room, *limit - std::max<int64_t>(used, 0));
    }
    if (group.empty()) return room;
  }
}

}  // namespace

int64_t FreeMemory(const fs::path& root) {
  const std::optional<int64_t> kib = NumberIn(root / "proc/meminfo", "MemAvailable:");
  int64_t room = kib ? *kib * 1024 : INT64_MAX;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    for (const GroupFiles& files : kVersions) {
      const std::string_view mark = files.line_mark;
      const size_t at = line.find(mark);
      if (at == std::string::npos) continue;
      room = std::min(room, RoomInGroups(root / files.mount, line.substr(at + mark.size()), files));
    }
  }
  return std::max<int64_t>(room, 0);
}

}  // namespace okk
