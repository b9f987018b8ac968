#include "device_model/control_cpu/process/idle_children.h"

#include <sys/resource.h>

#include <algorithm>
#include <list>
#include <mutex>
#include <thread>

namespace okk {
namespace {

struct IdleChild {
  const IdleChildren* owner;
  pid_t parent;
  std::string purpose;
  std::unique_ptr<ChildProcess> process;
};

struct WaitingRoom {
  std::mutex mutex;
  std::list<IdleChild> newest_first;
};

WaitingRoom& TheWaitingRoom() {
  static auto* const room = new WaitingRoom;  // Never destroyed: a thread may outlive main().
  return *room;
}

}  // namespace

IdleChildren::~IdleChildren() {
  auto& [mutex, children] = TheWaitingRoom();
  std::list<IdleChild> ending;  // Outside the lock, because ending a process takes a while.
  const std::lock_guard lock(mutex);
  for (auto next = children.begin(); next != children.end();) {
    const auto child = next++;
    if (child->owner == this) ending.splice(ending.end(), children, child);
  }
}

std::unique_ptr<ChildProcess> IdleChildren::Take(const std::string& purpose) {
  auto& [mutex, children] = TheWaitingRoom();
  const pid_t parent = getpid();
  const std::lock_guard lock(mutex);
  const auto found = std::ranges::find_if(children, [&](const IdleChild& child) {
    return child.owner == this && child.parent == parent && child.purpose == purpose;
  });
  if (found == children.end()) return nullptr;
  std::unique_ptr<ChildProcess> process = std::move(found->process);
  children.erase(found);
  process->channel().RenewPatience();
  return process;
}

void IdleChildren::Keep(std::string purpose, std::unique_ptr<ChildProcess> child) {
  auto& [mutex, children] = TheWaitingRoom();
  const size_t capacity = Capacity();
  std::list<IdleChild> ending;
  const std::lock_guard lock(mutex);
  children.push_front({this, getpid(), std::move(purpose), std::move(child)});
  while (children.size() > capacity) ending.splice(ending.end(), children, --children.end());
}

size_t IdleChildren::Capacity() {
  static const size_t wanted = std::max(32U, 2 * std::thread::hardware_concurrency());
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  return std::min<size_t>(wanted, files.rlim_cur / 8);  // Each holds one file.
}

}  // namespace okk
