#include "grader/leaderboard/http/occupancy.h"

#include <algorithm>
#include <utility>

namespace okk {

Occupancy::Ticket Occupancy::Enter(std::function<void()> drop) {
  const Ticket ticket = next_ticket_++;
  occupants_[ticket].drop = std::move(drop);
  MakeRoom();
  return ticket;
}

void Occupancy::Leave(Ticket ticket) {
  if (const auto left = occupants_.extract(ticket)) bytes_ -= left.mapped().bytes;
}

void Occupancy::Hold(Ticket ticket, int64_t bytes) {
  const auto found = occupants_.find(ticket);
  if (found == occupants_.end()) return;
  bytes_ += bytes - std::exchange(found->second.bytes, bytes);
  MakeRoom();
}

void Occupancy::SetKept(Ticket ticket, bool is_kept) {
  const auto found = occupants_.find(ticket);
  if (found != occupants_.end()) found->second.is_kept = is_kept;
}

void Occupancy::MakeRoom() {
  while (occupants_.size() > most_connections_ || bytes_ > most_bytes_) {
    const bool any_helps = occupants_.size() > most_connections_;
    const auto oldest = std::ranges::find_if(occupants_, [&](const auto& entry) {
      return !entry.second.is_kept && (any_helps || entry.second.bytes > 0);
    });
    if (oldest == occupants_.end()) return;
    const std::function<void()> drop = std::move(oldest->second.drop);
    Leave(oldest->first);
    drop();
  }
}

}  // namespace okk
